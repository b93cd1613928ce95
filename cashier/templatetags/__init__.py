"""Filters that show amounts."""
