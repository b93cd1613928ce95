"""Hosting a night: the address for phones, the bulletin, the standings and the projectors."""
