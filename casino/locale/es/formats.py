BRIEF_MONTH_DAY_FORMAT = "j b"
BRIEF_DATE_FORMAT = "j b Y"
BRIEF_DATETIME_FORMAT = "j b, H:i"
LONG_DATE_FORMAT = r"j \d\e F \d\e Y"
WEEKDAY_DATE_FORMAT = r"l, j \d\e F \d\e Y"
WEEKDAY_MONTH_DAY_FORMAT = r"l j \d\e F"
THOUSAND_SEPARATOR = "."  # Django has a space, but the scripts' `Intl` writes a point
