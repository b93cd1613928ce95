"""The oldest browsers in which every page works. `python -m scripts.browsers` holds us to it."""

# By their names in MDN's browser compatibility data.
FLOOR = {"safari_ios": "15", "chrome": "100", "chrome_android": "100"}
