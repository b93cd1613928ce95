"""A finished hand of hold'em, laid out and in the reader's words."""

from decimal import Decimal

from django import template
from django.utils.translation import gettext as _

from cashier.templatetags.amounts import amount
from core.translation import in_words
from games.engine.game import Json
from games.engine.sealing import seal
from games.holdem.moments import HandMoment, moments_of
from games.holdem.naming import name_of
from games.holdem.shapes import HandTableView, HoldingView, OwnHandView, PlaceView

register = template.Library()

# By the number of players: their places round the oval, clockwise from the bottom.
_BEARINGS = {
    2: "s n",
    3: "s wnw ene",
    4: "s wnw n ene",
    5: "s wsw nw ne ese",
    6: "s wsw wnw n ene ese",
    7: "s wsw wnw nw ne ene ese",
    8: "s wsw wnw nw n ne ene ese",
    9: "s sw wsw wnw nw ne ene ese se",
}


@register.filter
def hand_name(holding: HoldingView) -> str:
    return in_words(name_of(holding))


@register.filter
def place_of(share: OwnHandView, view: HandTableView) -> PlaceView:
    assert share["position"] is not None
    return view["places"][share["position"]]


@register.simple_tag
def stepped_hand(view: HandTableView, own: OwnHandView | None) -> Json:
    """The viewer sits at the bottom, or the button if they were not in the hand."""
    places, own_at = view["places"], own["position"] if own else None
    moments = [_worded(moment) for moment in moments_of(view)]
    bearings, bottom = _BEARINGS[len(places)].split(), -1 if own_at is None else own_at
    seats = [
        {
            "player": place["player"],
            "bearing": bearings[(at - bottom) % len(places)],
            "is_own": at == own_at,
            "cards": own["cards"] if own and at == own_at else place.get("shown"),
            "now": moments[-1]["players"][at],
        }
        for at, place in enumerate(places)
    ]
    return {"seats": seats, "moments": moments, "end": moments[-1]}


@register.simple_tag
def opened_seals(record: Json, own: OwnHandView | None) -> list[Json]:
    """Those of the cards shown, and of the viewer's own, in the order of the hidden pack."""
    salts = dict(zip(own.get("cards", ()), own.get("salts", ()), strict=True)) if own else {}
    opened = {seal(salt, card): (card, salt) for card, salt in (salts | record["salts"]).items()}
    return [
        {"position": at, "seal": each, "card": opened[each][0], "salt": opened[each][1]}
        for at, each in enumerate(record["seals"])
        if each in opened
    ]


def _worded(moment: HandMoment) -> Json:
    return {
        "kind": moment.kind,
        "words": [*map(in_words, moment.words)],
        "cards": moment.cards,
        "board": moment.board,
        "marked": moment.marked,
        "pots": [{"name": in_words(name), "amount": _figure(each)} for name, each in moment.pots],
        "players": [
            {
                "stack": _figure(player.stack),
                "bet": _figure(player.bet) if player.bet else "",
                "won": _("Took %(amount)s") % {"amount": _figure(player.won)} if player.won else "",
                "cards": player.cards,
                "acts": seat in moment.seats,
            }
            for seat, player in moment.players.items()
        ],
    }


def _figure(value: Decimal) -> str:
    return amount(str(value))
