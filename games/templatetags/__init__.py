"""Filters for the games' templates."""
