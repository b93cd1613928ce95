"""The back office's lists whose tasks span the apps."""

from casino.admin import money, night, players

__all__ = ["money", "night", "players"]
