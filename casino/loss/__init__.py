"""A database that is lost or ruined: noticing it, saving what is left, and saying what to do."""
