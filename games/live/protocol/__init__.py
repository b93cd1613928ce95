"""What goes over the sockets. `tests/games/live/protocol/` holds `docs/socket.md` to it.

The server's messages are in `messages.py` and `events.py`; `reading.py` reads a client's.
"""
