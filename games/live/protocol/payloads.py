"""Build the parts that several messages share."""

import heapq
from typing import cast

from cashier.models import Account
from core.money import format_amount
from games.engine.game import Funds, Guest, Turn
from games.engine.rounds import RoundState
from games.engine.sealing import SealedGame
from games.engine.shapes import Shaped
from games.live.protocol import parts
from games.live.protocol.messages import milliseconds
from games.models import Round

WINNERS_SHOWN = 12


def balance(chips: Account) -> parts.ChipsPart:
    return {"chips": format_amount(chips.balance), "version": chips.version}


def turn(state: RoundState, owed: Turn, funds: Funds) -> parts.TurnPart:
    legal = state.game.legal(state.state, owed.guest, funds)
    return {"turn": owed.number, "player": owed.guest.nickname, "legal": legal}


def clock(row: Round, state: RoundState) -> parts.ClockPart | None:
    running, deadline = state.game.clock(state.state), row.deadline
    if running is None or deadline is None:
        return None
    return {"deadline": milliseconds(deadline), "seconds": running.seconds}


def secret(row: Round, state: RoundState) -> parts.SecretPart:
    assert row.finished_at, "the secret is shown only when the round is over"
    return {} if isinstance(state.game, SealedGame) else {"secret": row.secret}


def result(row: Round, state: RoundState) -> parts.ResultPart:
    assert row.finished_at
    gains = ((net, guest) for guest, net in state.nets().items() if net > 0)
    return {
        **secret(row, state),
        "settled_at": milliseconds(row.finished_at),
        "reveal_at": milliseconds(row.reveal_at or row.finished_at),
        "next_at": milliseconds(row.deadline or row.finished_at),
        "winners": [
            {"player": guest.nickname, "net": format_amount(net)}
            for net, guest in heapq.nlargest(WINNERS_SHOWN, gains)
        ],
        **headline(row.headline),
    }


def listing(row: Round, owner: Guest | None) -> parts.RecentPart:
    """A round in the list of recent ones."""
    return win(row, owner) if owner else {"round": row.id, **headline(row.headline)}


def win(row: Round, owner: Guest) -> parts.WinPart:
    assert row.reveal_at, "only a settled round is listed"
    return {
        "round": row.id,
        **headline(row.headline),
        "player": owner.nickname,
        "amount": format_amount(row.returned),
        "reveal_at": milliseconds(row.reveal_at),
    }


def headline(stored: Shaped | None) -> parts.GameHeadline:
    """A void has none."""
    return cast(parts.GameHeadline, stored or {})
