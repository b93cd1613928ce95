"""A hand's public events in words, for staff who answer a dispute."""

from decimal import Decimal

from core.refusals import Phrase, gettext_noop
from games.engine.game import Json
from games.holdem.naming import name_of

# The story of a round translates an action's name as it stands.
ACTION_WORDS = (
    gettext_noop("fold"), gettext_noop("check"), gettext_noop("call"), gettext_noop("raise"),
)  # fmt: skip

BLIND_WORDS = {
    "small": gettext_noop("%(player)s posted the small blind, %(bet)s"),
    "big": gettext_noop("%(player)s posted the big blind, %(bet)s"),
}
_STREETS = {
    "flop": gettext_noop("The flop: %(cards)s"),
    "turn": gettext_noop("The turn: %(cards)s"),
    "river": gettext_noop("The river: %(cards)s"),
}


def recount(event: Json) -> Phrase | None:
    details = {**event, "cards": " ".join(event.get("cards", ()))}
    details |= {name: Decimal(event[name]) for name in ("bet", "amount") if name in event}
    match event["type"]:
        case "blind":
            return Phrase(BLIND_WORDS[event["blind"]], details)
        case "dealt":
            return Phrase(gettext_noop("Dealt each player two cards, face down"))
        case "choice" if event["by_clock"]:
            message = gettext_noop("Chose “%(action)s” for %(player)s")
            return Phrase(message, {**event, "action": Phrase(event["action"])})
        case "board":
            return Phrase(_STREETS[event["street"]], details)
        case "unmatched":
            return Phrase(gettext_noop("Gave %(player)s back %(amount)s, unmatched"), details)
        case "shown":
            return Phrase(gettext_noop("%(player)s showed %(cards)s"), details)
        case "awarded":
            return _awarded(event)
        case "settled":
            return _settled(event)
    return None  # a player's own move has said it


def _awarded(event: Json) -> Phrase:
    message = (
        gettext_noop("Side pot %(pot)s, of %(amount)s, went to %(players)s")
        if event["pot"]
        else gettext_noop("The pot of %(amount)s went to %(players)s")
    )
    players = ", ".join(taker["player"] for taker in event["takers"])
    return Phrase(message, {**event, "amount": Decimal(event["amount"]), "players": players})


def _settled(event: Json) -> Phrase:
    pot = Decimal(event["pot"])
    if not event["best"]:
        return Phrase(gettext_noop("%(pot)s won without a showdown"), {"pot": pot})
    message = gettext_noop("A showdown for %(pot)s. Best hand: %(hand)s")
    return Phrase(message, {"pot": pot, "hand": name_of(event["best"])})
