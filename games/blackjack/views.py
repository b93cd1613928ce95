"""All that leaves the server about a round. Cards come only from `Hand.shown` and `open_cards`."""

from core.money import format_amount
from games.blackjack import shapes
from games.blackjack.coup import Coup
from games.blackjack.croupier import BlackjackCroupier
from games.blackjack.hands import BlackjackHand, Box, PlayerHand, score
from games.blackjack.hint import best_plays
from games.blackjack.narrative import Chose, Dealt, Drew, Entry, Peeked, Turned
from games.blackjack.pace import seconds_to_show
from games.blackjack.rules import Outcome, Rules
from games.engine.game import Guest


def public_view(coup: Coup) -> shapes.CoupView:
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


def own_view(coup: Coup, guest: Guest) -> shapes.SeatView:
    bets, question = coup.bets_of(guest), coup.question_for(guest)
    hint: shapes.HintView | None = None
    if coup.croupier and question:
        plays = best_plays(coup.rules, question.hand, coup.croupier.open_card, question.choices)
        hint = {"turn": question.number, "plays": plays}
    return {
        "bets": [{"id": bet.command_id, "stake": format_amount(bet.stake)} for bet in bets],
        "box": _box_at(coup, bets[0].seat) if bets else None,
        "hint": hint,
    }


def event(coup: Coup, entry: Entry) -> shapes.CoupEvent:
    """An entry of the account, with the cards as it leaves them, so pages need know no rules."""
    match entry:
        case Dealt(box, position):
            card = box.hands[position].shown()[-1]
            return {"type": "card", "card": card, **_at_seat(coup, entry)}
        case Chose(action=action, by_clock=by_clock):
            at_seat = _at_seat(coup, entry)
            return {"type": "choice", "action": action, "by_clock": by_clock, **at_seat}
        case Drew(hand):
            return {"type": "card", "card": hand.shown()[-1], **_at_croupier(coup, entry)}
        case Turned(hand):
            return {"type": "turned", "card": hand.shown()[-1], **_at_croupier(coup, entry)}
        case Peeked():
            return {"type": "peeked", **_at_croupier(coup, entry)}


def croupiers_hand(hand: BlackjackHand) -> shapes.HandView:
    standing = None
    if not hand.face_down:
        standing = Outcome.NATURAL if hand.is_natural else Outcome.BUST if hand.is_bust else None
    total, soft = score(hand.open_cards)
    return {"cards": hand.shown(), "total": total, "soft": soft, "standing": standing}


def _at_seat(coup: Coup, entry: Dealt | Chose) -> shapes.AtSeat:
    return {
        "seat": entry.box.seat,
        "player": coup.guests[entry.box.seat].nickname,
        "hand": entry.position,
        "box": _box(coup.rules, entry.box),
        "seconds": seconds_to_show([entry], coup.settings),
    }


def _at_croupier(coup: Coup, entry: Drew | Turned | Peeked) -> shapes.AtCroupier:
    seconds = seconds_to_show([entry], coup.settings)
    return {"seat": None, "croupier": croupiers_hand(entry.hand), "seconds": seconds}


def _box_at(coup: Coup, seat: int) -> shapes.BoxView:
    croupier = coup.croupier
    if croupier is None:
        return {"staked": format_amount(coup.stakes[seat]), "insurance": None, "hands": []}
    box = next(box for box in croupier.boxes if box.seat == seat)
    return _settled_box(croupier, box) if croupier.is_done else _box(coup.rules, box)


def _box(rules: Rules, box: Box) -> shapes.BoxView:
    return {
        "staked": format_amount(box.staked),
        "insurance": {"stake": format_amount(box.insurance)} if box.insurance else None,
        "hands": [players_hand(rules, hand) for hand in box.hands],
    }


def _settled_box(croupier: BlackjackCroupier, box: Box) -> shapes.BoxView:
    settled = _box(croupier.rules, box)
    for shown, hand in zip(settled["hands"], box.hands, strict=True):
        outcome = croupier.outcome(hand)
        shown |= {"outcome": outcome, "net": format_amount(outcome.net(hand.stake))}
    if insurance := settled["insurance"]:
        insurance["net"] = format_amount(croupier.insurance_net(box))
    return settled | {"net": format_amount(croupier.nets()[box.seat])}


def players_hand(rules: Rules, hand: PlayerHand) -> shapes.PlayerHandView:
    total, soft = score(hand.open_cards)
    return {
        "cards": hand.shown(),
        "total": total,
        "soft": soft,
        "standing": rules.standing(hand),
        "stake": format_amount(hand.stake),
    }
