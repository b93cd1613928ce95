"""Live tables, for any game. `docs/design.md` follows a bet through these modules.

On the event loop: the consumers (`wired`, `consumer`, `onlooking`), `reception`, `quotas`, `pit`,
`relay`, `usher`, and the wires.
On the writer's thread: `writer`, `clock`, `batch`, `dealer` and its two kinds, `books`, `store`,
`news`.
"""
