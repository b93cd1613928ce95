"""What goes over a table's socket, as `docs/socket.md` describes it."""
