"""Craps. Each roll is a round, and the table remembers its point and the bets that still stand.

`layout` has the spots, `fates` what a roll does to each, and `placing` when a bet may go or come.
"""
