"""What a hand shows. Only `own_cards` reads a card that has not been turned up."""

from typing import TypedDict

from core.money import format_amount
from games.engine.game import Guest, Json
from games.holdem.betting import Betting, Contender
from games.holdem.hand import PokerHand
from games.holdem.pots import pots_of, unmatched
from games.holdem.ranking import Holding, strength
from games.holdem.scenarios import write_action
from games.holdem.shapes import (
    AskedView,
    HandHeadline,
    HandTableView,
    HoldingView,
    OfPlayer,
    OwnHandView,
    PlaceView,
    PotView,
)


class OwnCards(TypedDict):
    cards: list[str]
    salts: list[str]


def public_view(hand: PokerHand) -> HandTableView:
    return {
        "places": [_place(hand, at) for at in range(len(hand.entrants))],
        "board": [*map(str, hand.board)],
        "pots": pots(hand, hand.betting) if hand.betting else [],
        "price": format_amount(hand.betting.price if hand.betting else 0),
        "asked": _asked(hand),
        "account": list(hand.account),
    }


def own_view(hand: PokerHand, viewer: Guest) -> OwnHandView:
    if (at := hand.position_of(viewer)) is None or hand.positions is None:
        return {"position": at}
    return {"position": at, **own_cards(hand, at), "holding": _holding(hand.holding(at))}


def disclosed(hand: PokerHand, player: Guest) -> OwnHandView:
    at = hand.position_of(player)
    return own_view(hand, player) if at in hand.shown else {"position": at}


def own_cards(hand: PokerHand, at: int) -> OwnCards:
    return {"cards": [*map(str, hand.hole(at))], "salts": hand.salts(at)}


def headline(hand: PokerHand) -> HandHeadline:
    best = max(map(hand.holding, hand.shown), key=lambda each: strength(each.cards), default=None)
    return {
        "pot": format_amount(sum(hand.won.values())),
        "board": [*map(str, hand.board)],
        "best": _holding(best) if best else None,
    }


def scenario(hand: PokerHand) -> Json:
    settings, positions = hand.settings, range(len(hand.entrants))
    return {
        "rules": settings.rules,
        "blinds": [format_amount(settings.small_blind), format_amount(settings.big_blind)],
        "stacks": [format_amount(entrant.stack) for entrant in hand.entrants],
        "holes": [[*map(str, hand.hole(at))] if at in hand.shown else None for at in positions],
        "board": [*map(str, hand.board)],
        "actions": [*map(write_action, hand.decisions)],
    }


def player_at(hand: PokerHand, at: int) -> OfPlayer:
    return {"seat": hand.entrants[at].seat, "player": hand.entrants[at].guest.nickname}


def pots(hand: PokerHand, betting: Betting) -> list[PotView]:
    return [
        {"amount": format_amount(amount), "seats": [hand.entrants[at].seat for at in contenders]}
        for amount, contenders in pots_of(betting.players)
    ]


def _place(hand: PokerHand, at: int) -> PlaceView:
    entrant, betting = hand.entrants[at], hand.betting
    player = betting.players[at] if betting else Contender(entrant.stack)
    place: PlaceView = {
        "seat": entrant.seat,
        "player": entrant.guest.nickname,
        "brought": format_amount(entrant.stack),
        "stack": format_amount(player.stack),
        "bet": format_amount(player.bet),
        "folded": player.has_folded,
        "away": entrant.guest in hand.away,
    }
    if betting and hand.won:
        stack = player.stack + unmatched(betting.players).get(at, 0) + hand.won.get(at, 0)
        place["stack"], place["net"] = format_amount(stack), format_amount(stack - entrant.stack)
    if at in hand.shown:
        place["shown"], place["holding"] = [*map(str, hand.hole(at))], _holding(hand.holding(at))
    return place


def _asked(hand: PokerHand) -> AskedView | None:
    if not (hand.betting and hand.speaker):
        return None
    call, raises = hand.betting.choices
    return {
        "turn": hand.turn,
        "seat": hand.speaker.seat,
        "call": format_amount(call),
        "least": format_amount(raises[0]) if raises else None,
        "most": format_amount(raises[-1]) if raises else None,
    }


def _holding(best: Holding) -> HoldingView:
    ranks, cards = [*map(str, best.ranks)], [*map(str, best.cards)]
    return {"category": best.category, "ranks": ranks, "cards": cards}
