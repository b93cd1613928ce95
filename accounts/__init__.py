"""The door: players, their documents, the exclusion list and who is inside."""
