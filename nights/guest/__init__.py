"""What a night's guests see on their own phones."""
