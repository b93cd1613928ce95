"""A player's own past: their rounds, their poker hands, and their chips over the visit."""
