"""Running the casino as a server: its processes, its limits on requests, and its monitoring."""
