"""Blackjack: two rule sets, seven seats and one croupier."""
