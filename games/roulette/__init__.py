"""Roulette. `game` joins the `rules` and their spots (`layout`) to the shared `games.spots`."""
