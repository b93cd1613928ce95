"""What a night leaves: its standings, its raffle, its donations and its season's table."""
