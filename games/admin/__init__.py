"""The floor, its rounds and its chat, in the back office."""

from games.admin import chat, rounds, tables

__all__ = ["chat", "rounds", "tables"]
