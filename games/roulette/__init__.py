"""Roulette: five rule sets on two wheels."""
