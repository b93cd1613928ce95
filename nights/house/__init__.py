"""Hosting at the house's own tables, with no night: standings, last orders and projectors."""
