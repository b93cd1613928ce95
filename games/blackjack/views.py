"""All that leaves the server about a round. Cards come only from `Hand.shown` and `open_cards`."""

from core.money import format_amount
from games.blackjack.account import Chose, Dealt, Drew, Entry, Peeked, Turned
from games.blackjack.coup import Coup
from games.blackjack.croupier import BlackjackCroupier
from games.blackjack.hands import BlackjackHand, Box, PlayerHand, score
from games.blackjack.hint import best_plays
from games.blackjack.pace import seconds_to_show
from games.blackjack.rules import Outcome, Rules
from games.engine.game import Guest, Json


def public_view(coup: Coup) -> Json:
    croupier = coup.croupier
    return {
        "croupier": croupiers_hand(croupier.hand) if croupier else None,
        "boxes": [
            {"seat": seat, "player": guest.nickname, **_box_at(coup, seat)}
            for seat, guest in coup.guests.items()
        ],
        "asked": [
            {"turn": question.number, "seat": question.box.seat, "hand": question.position}
            for question in coup.questions()
        ],
        "account": [event(coup, entry) for entry in coup.account],
    }


def own_view(coup: Coup, guest: Guest) -> Json:
    bets, question = coup.bets_of(guest), coup.question_for(guest)
    hint = None
    if coup.croupier and question:
        plays = best_plays(coup.rules, question.hand, coup.croupier.open_card, question.choices)
        hint = {"turn": question.number, "plays": plays}
    return {
        "bets": [{"id": bet.command_id, "stake": format_amount(bet.stake)} for bet in bets],
        "box": _box_at(coup, bets[0].seat) if bets else None,
        "hint": hint,
    }


def event(coup: Coup, entry: Entry) -> Json:
    """An entry of the account, with the cards as it leaves them, so pages need know no rules."""
    seconds = seconds_to_show([entry], coup.settings)
    if isinstance(entry, Dealt | Chose):
        seat = entry.box.seat
        where = {"seat": seat, "player": coup.guests[seat].nickname, "hand": entry.position}
        return {
            **_happening(entry),
            **where,
            "box": _box(coup.rules, entry.box),
            "seconds": seconds,
        }
    after = croupiers_hand(entry.hand)
    return {**_happening(entry), "seat": None, "croupier": after, "seconds": seconds}


def croupiers_hand(hand: BlackjackHand) -> Json:
    standing = None
    if not hand.face_down:
        standing = Outcome.NATURAL if hand.is_natural else Outcome.BUST if hand.is_bust else None
    return {**_cards(hand), "standing": standing}


def _happening(entry: Entry) -> Json:
    match entry:
        case Dealt(box, position):
            return {"type": "card", "card": box.hands[position].shown()[-1]}
        case Drew(hand):
            return {"type": "card", "card": hand.shown()[-1]}
        case Turned(hand):
            return {"type": "turned", "card": hand.shown()[-1]}
        case Chose(action=action, by_clock=by_clock):
            return {"type": "choice", "action": action, "by_clock": by_clock}
        case Peeked():
            return {"type": "peeked"}


def _box_at(coup: Coup, seat: int) -> Json:
    croupier = coup.croupier
    if croupier is None:
        return {"staked": format_amount(coup.stakes[seat]), "insurance": None, "hands": []}
    box = next(box for box in croupier.boxes if box.seat == seat)
    return _settled_box(croupier, box) if croupier.is_done else _box(coup.rules, box)


def _box(rules: Rules, box: Box) -> Json:
    return {
        "staked": format_amount(box.staked),
        "insurance": {"stake": format_amount(box.insurance)} if box.insurance else None,
        "hands": [players_hand(rules, hand) for hand in box.hands],
    }


def _settled_box(croupier: BlackjackCroupier, box: Box) -> Json:
    settled = _box(croupier.rules, box)
    for shown, hand in zip(settled["hands"], box.hands, strict=True):
        outcome = croupier.outcome(hand)
        shown |= {"outcome": outcome, "net": format_amount(outcome.net(hand.stake))}
    if box.insurance:
        settled["insurance"]["net"] = format_amount(croupier.insurance_net(box))
    return settled | {"net": format_amount(croupier.nets()[box.seat])}


def players_hand(rules: Rules, hand: PlayerHand) -> Json:
    return {**_cards(hand), "standing": rules.standing(hand), "stake": format_amount(hand.stake)}


def _cards(hand: BlackjackHand) -> Json:
    total, soft = score(hand.open_cards)
    return {"cards": hand.shown(), "total": total, "soft": soft}
