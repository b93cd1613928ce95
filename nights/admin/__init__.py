"""The host's part of the back office."""

from nights.admin import hosting

__all__ = ["hosting"]
