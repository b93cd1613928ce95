"""A rule set as data for pages, so that what they say is what the table does."""

from collections.abc import Mapping

from core.refusals import gettext_noop
from games.craps import layout
from games.craps.dice import NUMBERS, SEVEN
from games.craps.fates import EVEN_MONEY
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
    prices, figures = _prices(), _figures(rules)
    return {
        "layout": {
            "rules": rules.name,
            "spots": {name: _spot(spot) for name, spot in rules.spots.items()},
            **prices,
            "one_roll": layout.ONE_ROLL_ODDS,
            "numbers": NUMBERS,
        },
        "names": {name: spot.words for name, spot in rules.spots.items()},
        "line": {
            name.replace("-", "_"): {**priced(EVEN_MONEY.odds), "figure": figures[name]}
            for name in ("pass", "dont-pass", "come", "dont-come")
        },
        "odds_figure": figures["pass-odds"],
        "by_number": {kind: _in_twos(kind, each, figures) for kind, each in prices.items()},
        "one_roll": [
            {"pays": _totals_by_odds(odds), "figure": figures[name]}
            for name, odds in layout.ONE_ROLL_ODDS.items()
        ],
    }


def _prices() -> Json:
    """These go by the number that the bet is on."""
    return {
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
    }


def _in_twos(kind: str, prices: Mapping[int, Json], figures: Mapping[str, Figure]) -> list[Json]:
    """Two numbers as far from 7 are as likely, and pay alike."""
    return [
        {**price, "numbers": (low, 2 * SEVEN - low), "figure": figures.get(f"{kind}-{low}")}
        for low, price in prices.items()
        if low < SEVEN
    ]


def _totals_by_odds(odds_by_total: Mapping[int, int]) -> dict[int, list[int]]:
    return {
        odds: [total for total, its in odds_by_total.items() if its == odds]
        for odds in sorted(set(odds_by_total.values()))
    }


def _spot(spot: CrapsSpot) -> Json:
    return {"kind": spot.kind, "number": spot.number, "behind": spot.behind}


def _figures(rules: CrapsRules) -> dict[str, Figure]:
    return {
        name: with_its_edge(name, label, rules.return_to_player(rules.spots[name]))
        for name, label in _EXAMPLES.items()
    }
