"""A round as a scenario: writing one down, playing one again, and drawing its cards again."""

from collections import Counter

from core.money import format_amount
from core.refusals import Refusal, gettext_noop, quoted
from games.blackjack.coup import Coup
from games.blackjack.croupier import INSURANCE_ANSWERS, BlackjackCroupier
from games.blackjack.narrative import Chose
from games.blackjack.rules import RULE_SETS, Action
from games.blackjack.schema import Played, Recorded
from games.cards.pack import Pack
from games.engine.chance import Chance
from games.engine.game import Json


def write(coup: Coup) -> Json:
    stakes = [format_amount(stake) for stake in coup.stakes.values()]
    staked = {"rules": coup.rules.name, "stakes": stakes}
    if not (coup.croupier and coup.croupier.is_done):
        return staked
    choices = _choices_in_seat_order(coup.croupier)
    timeouts = [position for position, choice in enumerate(choices) if choice.by_clock]
    return {
        **staked,
        "cards": [str(card) for card in coup.croupier.pack.dealt],
        "actions": [choice.action.value for choice in choices],
        **({"timeouts": timeouts} if timeouts else {}),
    }


def play(scenario: Json) -> BlackjackCroupier:
    """Play a scenario to its end. Cards that the round does not reach stay in the pack."""
    played = Played.read(scenario)
    rules = RULE_SETS[played.rules]
    if extra := Counter(played.cards) - Counter(Pack.of(rules.decks).cards):
        message = gettext_noop("%(card)s comes up more often than this pack holds it.")
        raise Refusal("invalid_message", message, card=quoted(next(iter(extra))))
    croupier = BlackjackCroupier(Pack(tuple(played.cards)), rules)
    croupier = croupier.open_play(dict(enumerate(played.stakes, 1)))
    for name in played.actions:
        if croupier.is_done:
            message = gettext_noop("%(action)s comes after the round has ended.")
            raise Refusal("illegal_action", message, action=quoted(name))
        question = croupier.questions()[0]
        croupier = croupier.take_answer(question, question.action_named(name))
    if not croupier.is_done:
        raise Refusal("invalid_message", gettext_noop("The actions run out before the end."))
    return croupier


def redraw(record: Json, chance: Chance) -> Json:
    recorded = Recorded.read(record)
    _check_timeouts(recorded)
    pack = BlackjackCroupier.with_fresh_pack(RULE_SETS[recorded.rules], chance).pack
    drawn = pack.cards[: len(recorded.cards)]
    if drawn and list(drawn) == recorded.cards:
        drawn = play(record).pack.dealt  # so that a card which was never dealt is noticed
    return {"cards": [str(card) for card in drawn]}


def _choices_in_seat_order(croupier: BlackjackCroupier) -> list[Chose]:
    """Insurance is answered in any order, but written down by seat."""
    choices = [entry for entry in croupier.account if isinstance(entry, Chose)]
    return sorted(choices, key=lambda made: (made.action not in INSURANCE_ANSWERS, made.box.seat))


def _check_timeouts(recorded: Recorded) -> None:
    actions = dict(enumerate(recorded.actions))
    for position in recorded.timeouts:
        if actions.get(position) not in {Action.STAND, Action.DECLINE}:
            message = gettext_noop("timeouts has %(position)s, where the clock cannot have chosen.")
            raise Refusal("differs", message, position=position)
