"""No-limit Texas hold'em, between the players, with a sealed deal."""
