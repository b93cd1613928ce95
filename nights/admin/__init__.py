"""The host's part of the back office."""

from nights.admin import hosting, nights, tickets

__all__ = ["hosting", "nights", "tickets"]
