"""Spreadsheets and lists: one reader for them as people save them, and one safe writer."""
