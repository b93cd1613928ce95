"""The back office's lists whose tasks span the apps."""

from casino.admin import money, players

__all__ = ["money", "players"]
