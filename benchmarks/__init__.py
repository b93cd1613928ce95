"""Measurements of speed. Each is one command, and uses a temporary data folder."""
