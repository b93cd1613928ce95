"""The back office's lists whose tasks span the apps."""

from casino.admin import money, players
from nights import admin as night

__all__ = ["money", "night", "players"]
