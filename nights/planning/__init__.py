"""Making and changing a night: its settings, its tables and its guest list."""
