"""The floor and its rounds, in the back office."""

from games.admin import rounds, tables

__all__ = ["rounds", "tables"]
