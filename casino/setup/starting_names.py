"""Marks the names in `starting_floor.toml`, which `Table.title` shows in the reader's language."""

from core.refusals import pgettext_noop

STARTING_NAMES = (
    pgettext_noop("table name", "House roulette"),
    pgettext_noop("table name", "European roulette"),
    pgettext_noop("table name", "French roulette"),
    pgettext_noop("table name", "American roulette"),
    pgettext_noop("table name", "House blackjack"),
    pgettext_noop("table name", "Classic blackjack"),
    pgettext_noop("table name", "Baccarat"),
    pgettext_noop("table name", "Craps"),
    pgettext_noop("table name", "Texas hold'em"),
    pgettext_noop("table name", "The Orchard"),
    pgettext_noop("table name", "The Harvest"),
    pgettext_noop("table name", "The Greenhouse"),
)
