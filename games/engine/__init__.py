"""What a game is. Plain Python: no Django, no clock, no I/O and no global random."""
