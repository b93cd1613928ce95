"""The files that staff bring and take away. `kinds` lists them."""
