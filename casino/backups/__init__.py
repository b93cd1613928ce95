"""Backups. On either database one holds an SQLite file, so it also moves a casino between them."""
