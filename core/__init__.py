"""Plumbing that any app may use. It knows no app, and has no tables."""
