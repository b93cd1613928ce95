"""What the settings are made from: the environment, and the two database backends."""
