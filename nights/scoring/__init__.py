"""Working out what a night leaves: standings, raffle, donations and its season's table."""
