"""Live tables, for any game. `docs/design.md` follows a bet through these modules.

On the event loop: `consumer`, `onlooking`, `pit`, `relay`, `usher`.
On the writer's thread: `writer`, `clock`, `batch`, `dealer` and its two kinds, `books`, `store`,
`news`.
"""
