"""Baccarat. The `tableau` deals a coup, the `rules` pay it, and `game` joins them to the cloth."""
