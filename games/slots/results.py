"""What one play is worth, on the machine as that play finds it."""

from fractions import Fraction

from core.refusals import Phrase, gettext_noop
from games.engine.distribution import Distribution, Forecast, variance_over
from games.engine.game import DecidedBet, Json
from games.engine.lab import LabBet, LabRules
from games.slots.machine import objection
from games.slots.prizes import Prize, count_combinations
from games.slots.schema import AsFound, Design, as_prizes

_NOTE = gettext_noop(
    "A real machine has one price. Raise the maximum to see what it would do if it took several "
    "coins at once. Its takings are assumed to cover every prize."
)
_ADAPTS = gettext_noop(
    "What it pays depends on what it has paid before, so its plays are not independent."
)


def forecast(record: Json) -> Forecast:
    """Exact in every mode, since it counts only the prizes that this play would be granted."""
    found = AsFound.read(record["machine"])
    combinations = count_combinations(found.cells)
    paid = [(prize.amount, 1 / combinations) for prize in _on_offer(found)]
    worth = sum(amount for amount, _chance in paid) / combinations
    return Forecast(worth - found.price, variance_over([*paid, (0, 1 - len(paid) / combinations)]))


def decided_bets(record: Json) -> list[DecidedBet]:
    found, (fruits,) = AsFound.read(record["machine"]), record["plays"]
    withheld = set(as_prizes(found.prizes)) - set(_on_offer(found))
    is_withheld = any(list(prize.combination) == fruits for prize in withheld)
    outcome = " ".join([*fruits, "(withheld)"] if is_withheld else fruits)
    return [DecidedBet("", found.price, outcome, forecast(record).net)]


def lab_rules(design: Design) -> LabRules:
    mode, price = design.acceptance, design.price
    if mode.remembers:
        return LabRules(mode.name, mode.title, note=_ADAPTS)
    play = LabBet("play", Phrase(gettext_noop("A play")), _of_a_fair_machine(design))
    return LabRules(mode.name, mode.title, [play], _NOTE, step=price, limits=(price, price))


def _of_a_fair_machine(design: Design) -> Distribution:
    prizes = as_prizes(design.prizes)
    wins = [(Fraction(prize.amount, design.price) - 1, 1) for prize in prizes]
    return Distribution.of([*wins, (-1, count_combinations(design.cells) - len(prizes))])


def _on_offer(found: AsFound) -> list[Prize]:
    machine = found.acceptance, as_prizes(found.history), found.takings, found.price
    return [prize for prize in as_prizes(found.prizes) if not objection(prize, *machine)]
