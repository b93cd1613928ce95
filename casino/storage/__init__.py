"""The files that a casino keeps, its database and its backups, and whether they are sound."""
