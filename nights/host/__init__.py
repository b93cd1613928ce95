"""The night's own page, from which its host plans, runs and ends it."""
