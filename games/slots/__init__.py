"""Slot machines: a plain `Machine`, written by contract, and the game that puts it on the floor."""
