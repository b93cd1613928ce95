"""The end-of-day report, for a business day or a range of them.

It reads closed days, running tallies and balances, never the ledger at large, so a busy day
costs no more than a quiet one.
"""
