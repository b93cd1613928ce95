"""`casino serve --demo`: a throwaway casino with a past, and bots at its tables.

It is an app that only its own settings install, so a real casino imports none of it.
"""
