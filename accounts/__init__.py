"""Players and the door; the staff's audit trail, and the back office's base classes."""
