"""Roulette. `game` joins the `rules` and their spots (`layout`) to a round's bets (`cloth`)."""
