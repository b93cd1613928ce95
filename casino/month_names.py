"""The months as they follow a day, for the `E` of a date format.

Django's Catalan dates rely on these for "10 d’abril", but its catalogue leaves the preposition
out. Marking them here lets ours supply it.
"""

from accounts.refusals import pgettext_noop

MONTHS_AFTER_A_DAY = (
    pgettext_noop("alt. month", "January"),
    pgettext_noop("alt. month", "February"),
    pgettext_noop("alt. month", "March"),
    pgettext_noop("alt. month", "April"),
    pgettext_noop("alt. month", "May"),
    pgettext_noop("alt. month", "June"),
    pgettext_noop("alt. month", "July"),
    pgettext_noop("alt. month", "August"),
    pgettext_noop("alt. month", "September"),
    pgettext_noop("alt. month", "October"),
    pgettext_noop("alt. month", "November"),
    pgettext_noop("alt. month", "December"),
)
