"""What goes over the sockets: the server's `messages` and `events`, and the chat's `remarks`.

`reading` parses a client's commands. A test holds `docs/socket.md` to all of them.
"""
