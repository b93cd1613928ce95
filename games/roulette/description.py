"""A rule set as data for pages, so that what they say is what the table does."""

from core.refusals import Phrase, gettext_noop
from games.engine.game import Json
from games.engine.lab import LabBet
from games.engine.odds import Figure, Odds, as_percent
from games.roulette.layout import NUMBERS, RED, Kind, Spot, pocket_name
from games.roulette.rules import Rules

KIND_NAMES = {
    Kind.SINGLE: gettext_noop("Single number"),
    Kind.SPLIT: gettext_noop("Split"),
    Kind.STREET: gettext_noop("Street"),
    Kind.CORNER: gettext_noop("Corner"),
    Kind.FIRST_FOUR: gettext_noop("First four"),
    Kind.TOP_LINE: gettext_noop("Top line"),
    Kind.SIX_LINE: gettext_noop("Six line"),
    Kind.DOZEN: gettext_noop("Dozen"),
    Kind.COLUMN: gettext_noop("Column"),
    Kind.COLOUR: gettext_noop("Red or black"),
    Kind.PARITY: gettext_noop("Even or odd"),
    Kind.HALF: gettext_noop("Low or high"),
}
# The spots that are written as words. Pages and messages translate a spot's name as it stands.
WORDED_SPOTS = (
    gettext_noop("red"), gettext_noop("black"), gettext_noop("even"), gettext_noop("odd"),
    gettext_noop("low"), gettext_noop("high"),
    gettext_noop("dozen-1"), gettext_noop("dozen-2"), gettext_noop("dozen-3"),
    gettext_noop("column-1"), gettext_noop("column-2"), gettext_noop("column-3"),
)  # fmt: skip
CALL_NAMES = {
    "voisins": gettext_noop("Voisins du zéro"),
    "tiers": gettext_noop("Tiers du cylindre"),
    "orphelins": gettext_noop("Orphelins"),
    "zero": gettext_noop("Jeu zéro"),
}


def odds(rules: Rules) -> Odds:
    examples = [spots[0] for spots in _by_kind(rules)]
    return Odds(
        tuple(
            Figure(spot.kind, KIND_NAMES[spot.kind], rules.return_to_player(spot))
            for spot in examples
        ),
        gettext_noop("Exact: each bet is settled on all %(pockets)s pockets."),
        {"pockets": len(rules.wheel)},
    )


def describe(rules: Rules) -> Json:
    bets = [_bet(rules, spots) for spots in _by_kind(rules)]
    return {
        "layout": _layout(rules),
        "zeros": [pocket_name(pocket) for pocket in rules.pockets if pocket not in NUMBERS],
        "zero_is_the_banks": "0" not in rules.spots,
        "bets": bets,
        "single": bets[0],
        "calls": [
            {"name": CALL_NAMES[call], "chips": sum(spots.values()), "spots": spots}
            for call, spots in rules.calls.items()
        ],
    }


def lab_bets(rules: Rules) -> list[LabBet]:
    """One for each kind, since all the spots of a kind are alike. The shortest odds come first."""
    groups = sorted(_by_kind(rules), key=lambda spots: spots[0].odds)
    return [
        LabBet(
            first.name,
            Phrase(KIND_NAMES[first.kind]),
            rules.distribution(first),
            alike=[spot.name for spot in others],
        )
        for first, *others in groups
    ]


def _by_kind(rules: Rules) -> list[list[Spot]]:
    groups = ([spot for spot in rules.spots.values() if spot.kind is kind] for kind in Kind)
    return [spots for spots in groups if spots]


def _layout(rules: Rules) -> Json:
    return {
        "rules": rules.name,
        "wheel": [pocket_name(pocket) for pocket in rules.wheel],
        "red": [pocket_name(pocket) for pocket in sorted(RED)],
        "spots": {
            spot.name: {
                "kind": spot.kind,
                "odds": spot.odds,
                "pockets": [pocket_name(pocket) for pocket in sorted(spot.pockets)],
            }
            for spot in rules.spots.values()
        },
        "half_back": rules.half_back,
        "calls": rules.calls,
    }


def _bet(rules: Rules, spots: list[Spot]) -> Json:
    example = next((spot for spot in spots if 17 in spot.pockets), spots[0])
    returns = rules.return_to_player(example)
    return {
        "name": KIND_NAMES[example.kind],
        "example": example.name,
        "covers": len(example.pockets),
        "odds": example.odds,
        "returns": str(returns),
        "percent": as_percent(returns),
    }
