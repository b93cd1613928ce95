"""A player's own past: their rounds, and their chips over the visit."""
