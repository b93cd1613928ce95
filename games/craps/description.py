"""A rule set as data for pages, so that what they say is what the table does."""

from core.refusals import gettext_noop
from games.craps import layout
from games.craps.dice import NUMBERS
from games.craps.layout import TITLES
from games.craps.rules import CrapsRules, CrapsSpot
from games.engine.game import Json
from games.engine.odds import Figure, Odds
from games.spots.description import priced, with_its_edge

# One spot for each that has a return of its own, and the words for all that are like it.
_EXAMPLES = {
    **{name: TITLES[name] for name in ("pass", "dont-pass", "come", "dont-come")},
    **{name: TITLES[name] for name in ("pass-odds", "dont-pass-odds")},
    "come-odds-4": gettext_noop("Come odds"),
    "dont-come-odds-4": gettext_noop("Don't come odds"),
    "place-4": gettext_noop("Place on 4 or 10"),
    "place-5": gettext_noop("Place on 5 or 9"),
    "place-6": gettext_noop("Place on 6 or 8"),
    "hard-4": gettext_noop("Hard 4 or 10"),
    "hard-6": gettext_noop("Hard 6 or 8"),
    **{name: TITLES[name] for name in layout.ONE_ROLL_ODDS},
}


def odds(rules: CrapsRules) -> Odds:
    method = gettext_noop("Exact: each bet is followed through all 36 throws until it is decided.")
    return Odds(tuple(_figures(rules).values()), method)


def describe(rules: CrapsRules) -> Json:
    return {
        "layout": {
            "rules": rules.name,
            "spots": {name: _spot(spot) for name, spot in rules.spots.items()},
            # These go by the number that the bet is on.
            "take": {
                number: {**priced(odds), "times": layout.TIMES_TO_TAKE[number]}
                for number, odds in layout.TRUE_ODDS.items()
            },
            "lay": {
                number: {**priced(1 / odds), "times": layout.TIMES_TO_LAY}
                for number, odds in layout.TRUE_ODDS.items()
            },
            "place": {number: priced(odds) for number, odds in layout.PLACE_ODDS.items()},
            "hard": {number: priced(odds) for number, odds in layout.HARD_ODDS.items()},
            "one_roll": layout.ONE_ROLL_ODDS,
            "numbers": NUMBERS,
        },
        "names": {name: spot.words for name, spot in rules.spots.items()},
        "figures": _figures(rules),
    }


def _spot(spot: CrapsSpot) -> Json:
    return {"kind": spot.kind, "number": spot.number, "behind": spot.behind}


def _figures(rules: CrapsRules) -> dict[str, Figure]:
    return {
        name: with_its_edge(name, label, rules.return_to_player(rules.spots[name]))
        for name, label in _EXAMPLES.items()
    }
