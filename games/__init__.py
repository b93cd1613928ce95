"""The games, and the live tables at which they are played."""
