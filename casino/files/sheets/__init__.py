"""Reads spreadsheets and lists as people save them. `core.csv_writing` writes them."""
