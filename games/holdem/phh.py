"""A finished hand in the open PHH format, with only the cards that one player saw."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from core.money import as_decimal
from games.engine.game import Guest, Json
from games.holdem import views
from games.holdem.betting import Verb
from games.holdem.hand import PokerHand
from games.holdem.shapes import DecidedEvent

UNSEEN = "????"


class ForcedBets(NamedTuple):
    """The blinds, written so that a reader asks the same prices in the same order as the table."""

    amounts: list[int]  # the small blind's first, also with two players
    posted: DecidedEvent | None = None  # a call that they have said already


def fields_of(hand: PokerHand, viewer: Guest) -> Json:
    """The format's players go from the button's left, as the hand's do."""
    places, forced = views.public_view(hand)["places"], _forced_bets(hand)
    return {
        "variant": "NT",
        "antes": [0] * len(places),
        "blinds_or_straddles": [*map(as_decimal, forced.amounts)],
        "min_bet": as_decimal(hand.settings.big_blind),
        "starting_stacks": [Decimal(place["brought"]) for place in places],
        "actions": [*_actions(hand, viewer, forced.posted)],
        "players": [place["player"] for place in places],
        "seats": [place["seat"] for place in places],
        "seat_count": hand.settings.seats,
        "finishing_stacks": [Decimal(place["stack"]) for place in places],
        "winnings": [as_decimal(hand.won.get(at, 0)) for at in range(len(places))],
    }


def _actions(hand: PokerHand, viewer: Guest, posted: DecidedEvent | None) -> Iterator[str]:
    labels = {entrant.seat: f"p{at}" for at, entrant in enumerate(hand.entrants, 1)}
    own = views.own_view(hand, viewer)["cards"]
    for seat, guest, _stack in hand.entrants:
        yield f"d dh {labels[seat]} {_written(own) if guest == viewer else UNSEEN}"
    for event in hand.account:
        if event["type"] == "choice" and event is not posted:
            verb = {Verb.FOLD: "f", Verb.RAISE: f"cbr {event['bet']}"}.get(event["action"], "cc")
            yield f"{labels[event['seat']]} {verb}"
        elif event["type"] == "board":
            yield f"d db {_written(event['cards'])}"
        elif event["type"] == "shown":
            yield f"{labels[event['seat']]} sm {_written(event['cards'])}"


def _written(cards: Iterable[str]) -> str:
    """
    >>> _written(["AS", "TD"])
    'AsTd'
    """
    return "".join(card.capitalize() for card in cards)


def _forced_bets(hand: PokerHand) -> ForcedBets:
    small, big = hand.settings.small_blind, hand.settings.big_blind
    stacks = [entrant.stack for entrant in hand.entrants]
    if len(stacks) == 2:
        # Between equal blinds, pokerkit would not let the button speak first.
        return ForcedBets([0 if small == big < min(stacks) else small, big])
    amounts = [small, big] + [0] * (len(stacks) - 2)
    return _with_the_price_posted(hand, amounts) if stacks[1] < big else ForcedBets(amounts)


def _with_the_price_posted(hand: PokerHand, amounts: list[int]) -> ForcedBets:
    """The format has no price but the highest bet, and a short big blind does not lower ours.

    So whoever first paid the price posts it before the deal. Outside the blinds that is a negative
    amount, which pokerkit takes for a live bet that leaves the order of play alone.
    """
    big = hand.settings.big_blind
    stacks = {entrant.seat: entrant.stack for entrant in hand.entrants}
    paying = [e for e in hand.account if e["type"] == "choice" and e["action"] is not Verb.FOLD]
    if not paying:
        return ForcedBets(amounts)
    first = max(paying, key=lambda choice: min(stacks[choice["seat"]], big))
    at, price = list(stacks).index(first["seat"]), min(stacks[first["seat"]], big)
    amounts[at] = -price if at else price
    has_a_turn = sum(stack > big for stack in stacks.values()) > 1 and stacks[first["seat"]] > big
    return ForcedBets(amounts, None if has_a_turn else first)
