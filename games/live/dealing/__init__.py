"""What is decided in a batch, in memory: seats, plays, clocks, chips and chat."""
