"""A night's desk: its volunteers, and what they do for guests."""
