"""Live tables, for any game. `docs/design.md` follows a bet through these folders.

Imports run one way: sockets → runtime → writer → dealing → protocol.
"""
