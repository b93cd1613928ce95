"""What the lab can try, and what it leaves out, as each game of the catalogue says."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from core.translation import in_words
from games.catalog import GAMES
from games.engine.cash import CashGame
from games.engine.game import AnyGame, Json
from games.engine.lab import LabBet, LabRules
from games.models import Table


def offers(machines: Sequence[Table]) -> Json:
    """In the reader's language. `static/lab/shapes.js` has its shape."""
    games, left_out = [], []
    for name, game in GAMES.items():
        rule_sets, title = game.lab_rules(), _(game.title)
        offered = [_rules(each, _(each.title)) for each in rule_sets if each.bets]
        offered += _designed_here([each for each in machines if each.game == name], game)
        if offered:
            games.append({"name": name, "title": title, "rules": offered})
        if not (rule_sets or offered):
            left_out.append({"game": name, "rules": None, "title": title, "reason": _why(game)})
        left_out += [
            {
                "game": name,
                "rules": each.name,
                "title": f"{title} · {_(each.title)}",
                "reason": _(each.note),
            }
            for each in rule_sets
            if not each.bets
        ]
    return {"games": games, "leftOut": left_out}


def _designed_here(machines: list[Table], game: AnyGame) -> Iterator[Json]:
    """The floor's own machines, unless they are just like one of the game's examples."""
    examples = [each.bets for each in game.lab_rules()] if machines else []
    for table in machines:
        rules = table.machine and table.machine.lab_rules_of(table.read_settings())
        if rules and rules.bets and rules.bets not in examples:
            yield _rules(rules._replace(name=f"table-{table.slug}"), table.title)


def _why(game: AnyGame) -> str:
    if isinstance(game, CashGame):
        return _("Players play each other, so there is no house edge, and skill decides much.")
    return _("This game does not say how likely each result of a bet is.")


def _rules(rules: LabRules, title: str) -> Json:
    least, most = rules.limits
    return {
        "name": rules.name,
        "title": title,
        "note": _(rules.note) if rules.note else "",
        "step": rules.step,
        "min": least,
        "max": most,
        "bets": [_bet(bet) for bet in rules.bets],
    }


def _bet(bet: LabBet) -> Json:
    chances, rounds = bet.distribution.chances, bet.distribution.sampled
    return {
        "name": bet.name,
        "alike": list(bet.alike),
        "title": in_words(bet.title),
        "results": [
            {"gain": gain.numerator, "per": gain.denominator, "chance": float(chance)}
            for gain, chance in chances
        ],
        "simulated": {"rounds": rounds, "margin": bet.distribution.error} if rounds else None,
    }
