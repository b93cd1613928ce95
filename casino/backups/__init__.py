"""Taking and restoring backups. One holds an SQLite file, so it also moves between databases."""
