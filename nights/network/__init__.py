"""Which address guests' phones can reach, and links and QR codes that give it."""
