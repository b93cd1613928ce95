"""The pages of a night's results: for anyone, for each guest, and on paper for staff."""
