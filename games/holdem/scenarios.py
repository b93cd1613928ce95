"""A hand as a scenario writes it: read one, settle it, and find its cards in the hidden pack."""

from collections.abc import Iterator, Sequence

from core.money import format_amount, parse_amount
from core.refusals import Refusal, gettext_noop, quoted
from games.cards.card import DECK
from games.engine.chance import Chance
from games.engine.game import Json
from games.holdem.betting import Betting, Decision, Verb
from games.holdem.dealing import DealtPositions
from games.holdem.pots import pots_of, unmatched
from games.holdem.ranking import strength
from games.holdem.schema import BOARD_CARDS, LinedUp, PlayedHand


def write_action(decision: Decision) -> str:
    verb, total = decision
    return str(verb) if total is None else f"{verb} {format_amount(total)}"


def read_action(text: str) -> Decision:
    """
    >>> read_action("raise 3.00")
    Decision(verb=<Verb.RAISE: 'raise'>, total=300)
    """
    word, space, amount = text.partition(" ")
    return Decision(
        verb_named(word), parse_amount(amount, code="illegal_action") if space else None
    )


def verb_named(word: str) -> Verb:
    try:
        return Verb(word)
    except ValueError:
        message = gettext_noop("%(action)s is no action here. They are: %(actions)s.")
        raise Refusal(
            "illegal_action", message, action=quoted(word), actions=", ".join(Verb)
        ) from None


def turns_of(hand: PlayedHand) -> Iterator[Betting]:
    """The betting before each action, and last of all at its end."""
    betting = Betting.begin(hand.stacks, *hand.blinds)
    for text in hand.actions:
        if betting.is_over:
            message = gettext_noop("%(action)s comes after the round has ended.")
            raise Refusal("illegal_action", message, action=quoted(text))
        betting.check(decision := read_action(text))
        yield betting
        betting = betting.after(decision)
        if betting.speaker is None and not betting.is_over:
            betting = betting.on_the_next_street()
    if not betting.is_over:
        raise Refusal("invalid_message", gettext_noop("The actions run out before the end."))
    yield betting


def settle(scenario: Json) -> list[int]:
    hand = PlayedHand.read(scenario)
    *_turns, end = turns_of(hand)
    players, strengths = end.gathered().players, _strengths(hand, end.still_in)
    net = [-player.put_in for player in players]
    for paid in (unmatched(players), *(pot.shared(strengths) for pot in pots_of(players))):
        for at, amount in paid.items():
            net[at] += amount
    return net


def locate(scenario: Json, seals: int, chance: Chance) -> dict[int, str]:
    if seals != len(DECK):
        message = gettext_noop("There must be %(cards)s seals, not %(seals)s.")
        raise Refusal("differs", message, cards=len(DECK), seals=seals)
    hand = LinedUp.read(scenario)
    positions = DealtPositions.drawn(len(hand.stacks), chance)
    dealt = [*zip(positions.holes, hand.holes, strict=False), (positions.board, hand.board)]
    return {
        position: str(card)
        for places, cards in dealt
        for position, card in zip(places, cards or (), strict=False)
    }


def _strengths(hand: PlayedHand, still_in: Sequence[int]) -> dict[int, int]:
    if len(still_in) == 1:
        return {still_in[0]: 0}
    holes = {at: hole for at in still_in if (hole := hand.holes[at])}
    if len(holes) < len(still_in) or len(hand.board) < BOARD_CARDS:
        message = gettext_noop("A showdown needs the whole board, and each hand that is still in.")
        raise Refusal("invalid_message", message)
    return {at: strength([*hole, *hand.board]) for at, hole in holes.items()}
