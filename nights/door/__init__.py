"""A night's door: from a ticket's code to a guest who is inside, with their chips."""
