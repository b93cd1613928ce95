"""The project: its settings and commands, and what spans door, cashier and games."""
