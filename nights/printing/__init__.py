"""Tickets and posters, on paper."""
