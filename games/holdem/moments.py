"""A finished hand as a row of moments to step through. It reads only the hand's public view."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, NamedTuple, Self

from core.refusals import Phrase, gettext_noop
from games.holdem.betting import Verb
from games.holdem.naming import winning_name
from games.holdem.recounting import BLIND_WORDS
from games.holdem.shapes import AwardedEvent, DecidedEvent, HandEvent, HandTableView, PlaceView

NOTHING = Decimal("0.00")

_STREETS = {
    "flop": gettext_noop("The flop"),
    "turn": gettext_noop("The turn"),
    "river": gettext_noop("The river"),
}
_CHOICES = {
    Verb.FOLD: gettext_noop("%(player)s folded"),
    Verb.CHECK: gettext_noop("%(player)s checked"),
    Verb.CALL: gettext_noop("%(player)s called %(paid)s"),
    Verb.RAISE: gettext_noop("%(player)s raised to %(bet)s"),
}


class Standpoint(NamedTuple):
    """One player, at a moment."""

    stack: Decimal
    bet: Decimal = NOTHING
    won: Decimal = NOTHING
    cards: str = "none"  # then "down", and at last "up" or "folded"


@dataclass(frozen=True)
class HandMoment:
    """What has just happened, and the table after it."""

    kind: str  # "start", or the type of its event
    words: tuple[Phrase, ...]
    players: dict[int, Standpoint]  # by seat
    pots: tuple[tuple[Phrase, Decimal], ...] = ()  # each with its name, the main pot first
    contenders: tuple[list[int], ...] = ()  # for each pot, the seats that can win it
    board: int = 0  # how many of its cards are out
    cards: tuple[str, ...] = ()  # those that it turns up
    seats: tuple[int, ...] = ()  # whom it is about
    marked: tuple[str, ...] = ()  # the cards that win a pot

    def with_player(self, seat: int, **changes: Any) -> Self:
        players = {**self.players, seat: self.players[seat]._replace(**changes)}
        return replace(self, players=players, seats=(*self.seats, seat))

    def with_everyone(self, **changes: Any) -> Self:
        players = {seat: each._replace(**changes) for seat, each in self.players.items()}
        return replace(self, players=players)

    def saying(self, *words: Phrase, **changes: Any) -> Self:
        return replace(self, words=words, **changes)


def moments_of(view: HandTableView) -> Iterator[HandMoment]:
    places = {place["seat"]: place for place in view["places"]}
    opening = Phrase(gettext_noop("%(player)s had the button"), view["places"][-1])
    players = {seat: Standpoint(Decimal(place["brought"])) for seat, place in places.items()}
    moment = HandMoment("start", (opening,), players)
    yield moment
    for event in view["account"]:
        blank = replace(moment, kind=event["type"], words=(), cards=(), seats=(), marked=())
        moment = _after(event, blank, places)
        if moment.words:  # gathering the bets is seen with whatever follows it
            yield moment


def _after(event: HandEvent, moment: HandMoment, places: dict[int, PlaceView]) -> HandMoment:
    if event["type"] == "blind":
        bet, stack = Decimal(event["bet"]), Decimal(event["stack"])
        words = Phrase(BLIND_WORDS[event["blind"]], {**event, "bet": bet})
        return moment.with_player(event["seat"], bet=bet, stack=stack).saying(_all_in(words, stack))
    if event["type"] == "dealt":
        words = Phrase(gettext_noop("Each player was dealt two cards"))
        return moment.with_everyone(cards="down").saying(words)
    if event["type"] == "choice":
        return _after_choice(event, moment)
    if event["type"] == "gathered":
        amounts = [Decimal(pot["amount"]) for pot in event["pots"]]
        pots = tuple((_pot_name(at, len(amounts)), each) for at, each in enumerate(amounts))
        contenders = tuple(pot["seats"] for pot in event["pots"])
        return replace(moment.with_everyone(bet=NOTHING), pots=pots, contenders=contenders)
    if event["type"] == "board":
        cards = tuple(event["cards"])
        words = Phrase(_STREETS[event["street"]])
        return moment.saying(words, cards=cards, board=moment.board + len(cards))
    if event["type"] == "unmatched":
        seat, back = event["seat"], Decimal(event["amount"])
        message = gettext_noop("%(player)s took back %(amount)s, which nobody matched")
        left = moment.players[seat].bet - back
        moment = moment.with_player(seat, bet=left, stack=Decimal(event["stack"]))
        return moment.saying(Phrase(message, {**event, "amount": back}))
    if event["type"] == "shown":
        words = Phrase(gettext_noop("%(player)s showed"), event)
        moment = moment.with_player(event["seat"], cards="up")
        return moment.saying(words, cards=tuple(event["cards"]))
    return _after_award(event, moment, places)


def _after_choice(event: DecidedEvent, moment: HandMoment) -> HandMoment:
    seat, bet, stack = event["seat"], Decimal(event["bet"]), Decimal(event["stack"])
    message = gettext_noop("%(player)s bet %(bet)s") if event["opens"] else None
    details = {**event, "bet": bet, "paid": bet - moment.players[seat].bet}
    words = _all_in(Phrase(message or _CHOICES[event["action"]], details), stack)
    if event["by_clock"]:
        words = Phrase(gettext_noop("%(action)s, out of time"), {"action": words})
    cards = "folded" if event["action"] is Verb.FOLD else "down"
    return moment.with_player(seat, bet=bet, stack=stack, cards=cards).saying(words)


def _after_award(
    event: AwardedEvent, moment: HandMoment, places: dict[int, PlaceView]
) -> HandMoment:
    """The side pots go first, so the pot that it is about is the last that is left."""
    *left, (pot, _amount) = moment.pots
    losers = {*moment.contenders[event["pot"]]} - {taker["seat"] for taker in event["takers"]}
    beaten = [places[seat]["holding"] for seat in losers]
    words, marked = [], []
    for taker in event["takers"]:
        seat, amount = taker["seat"], Decimal(taker["amount"])
        details = {**taker, "pot": pot, "amount": amount}
        if holding := places[seat].get("holding"):
            message = (
                gettext_noop("%(pot)s, shared: %(player)s won %(amount)s · %(hand)s")
                if len(event["takers"]) > 1
                else gettext_noop("%(pot)s: %(player)s won %(amount)s · %(hand)s")
            )
            words.append(Phrase(message, {**details, "hand": winning_name(holding, beaten)}))
            marked += holding["cards"]
        else:
            message = gettext_noop("%(player)s won %(amount)s, as everyone else had folded")
            words.append(Phrase(message, details))
        won = moment.players[seat].won + amount
        moment = moment.with_player(seat, stack=Decimal(taker["stack"]), won=won)
    return moment.saying(*words, pots=tuple(left), marked=tuple(dict.fromkeys(marked)))


def _all_in(words: Phrase, stack: Decimal) -> Phrase:
    return words if stack else Phrase(gettext_noop("%(action)s, all in"), {"action": words})


def _pot_name(number: int, pots: int) -> Phrase:
    if number:
        return Phrase(gettext_noop("Side pot %(number)s"), {"number": number})
    return Phrase(gettext_noop("Main pot") if pots > 1 else gettext_noop("Pot"))
