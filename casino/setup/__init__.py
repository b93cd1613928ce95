"""Getting a casino ready: its database, its first staff, their roles, and its floor."""
