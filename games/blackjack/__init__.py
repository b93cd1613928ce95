"""Blackjack. `game` joins the `rules` and the `croupier` to a round's state (`coup`)."""
