"""A round step by step, for answering a dispute. It tells only what the table was shown."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from cashier.models import Transfer
from cashier.templatetags.amounts import amount
from core.translation import in_words
from games import log
from games.engine.game import Json
from games.live.dealing.books import settlement_key, stake_key
from games.models import Round


class StoryLine(NamedTuple):
    at: datetime
    who: str
    what: str
    before: int | None = None  # the player's chips, or their credit at a machine
    after: int | None = None


def story_of(row: Round, player_id: int | None = None) -> list[StoryLine]:
    """With a player, other players' moves and payments are left out."""
    transfers = {transfer.key: transfer for transfer in Transfer.objects.filter(round=row.id)}
    lines = [StoryLine(row.opened_at, _("Table"), _("Opened the round"))]
    try:
        lines.extend(_moves(row, transfers, player_id))
    except Exception:  # a round that is stuck on a fault is one that staff most need to see
        lines.append(StoryLine(lines[-1].at, _("Table"), _("The later moves cannot be replayed")))
    if row.finished_at:
        lines.append(StoryLine(row.finished_at, _("Table"), result_of(row)))
        lines.extend(_payments(row, transfers, player_id))
    return lines


def result_of(row: Round) -> str:
    if row.void_reason:
        return _("Voided: %(reason)s") % {"reason": _(row.void_reason)}
    if not row.finished_at:
        return _("In play")
    phrase = row.table.rules.recount({"type": "settled", **(row.headline or {})})
    return in_words(phrase) if phrase else _("Settled")


def _moves(
    row: Round, transfers: dict[str, Transfer], player_id: int | None
) -> Iterator[StoryLine]:
    for move, _state, step in log.steps(log.as_opened(row.table, row), row):
        if move.player_id is None:
            yield StoryLine(move.at, _("Clock"), _said(move.body))
        elif player_id in {None, move.player_id}:
            transfer = transfers.get(stake_key(row.id, move, move.player_id))
            balances = _balances(transfer, row.table.funding.player(move.player_id))
            yield StoryLine(move.at, move.nickname, _said(move.body), *balances)
        for guest in step.staked_by if step else ():
            moved = transfers.get(stake_key(row.id, move, guest.id))
            if moved and guest.id != move.player_id and player_id in {None, guest.id}:
                balances = _balances(moved, row.table.funding.player(guest.id))
                yield StoryLine(move.at, guest.nickname, moved.get_kind_display(), *balances)
        for event in step.events if step else ():
            if phrase := row.table.rules.recount(dict(event)):
                yield StoryLine(move.at, _("Table"), in_words(phrase))


def _payments(
    row: Round, transfers: dict[str, Transfer], player_id: int | None
) -> Iterator[StoryLine]:
    players = row.moves.filter(player__isnull=False).values_list("player", "player__nickname")
    for pk, nickname in sorted(set(players)):
        if player_id in {None, pk} and (paid := transfers.get(settlement_key(row.id, pk))):
            balances = _balances(paid, row.table.funding.player(pk))
            yield StoryLine(paid.at, nickname, paid.get_kind_display(), *balances)


def _said(command: Json) -> str:
    if command["type"] == "bet":
        bets = ", ".join(map(_stake, command.get("bets", [command])))
        return _("Bet %(bets)s") % {"bets": bets}
    words = {
        "act": _("Chose “%(action)s”"),
        "collect": _("Collected their credit"),
        "insert": _("Put %(amount)s into the machine"),
        "leave": _("Left the seat"),
        "play": _("Played"),
        "ready": _("Was ready"),
        "sit": _("Sat down"),
        "withdraw": _("Withdrew a bet"),
        log.ALL_READY: _("Everyone was ready"),
        log.TIME_UP: _("Time ran out"),
    }
    return words.get(command["type"], "%(type)s") % _for_reading(command)


def _stake(bet: Json) -> str:
    shown = _for_reading(bet)
    return _("%(stake)s on %(spot)s") % shown if "spot" in bet else str(shown.get("stake", ""))


def _for_reading(command: Json) -> Json:
    """Its words and amounts as the reader writes them."""
    words = {name: _(command[name]) for name in command.keys() & {"action", "spot"}}
    amounts = {name: amount(command[name]) for name in command.keys() & {"amount", "stake"}}
    return command | words | amounts


def _balances(transfer: Transfer | None, account: str) -> tuple[int | None, int | None]:
    if transfer is None:
        return None, None
    if transfer.source_id == account:
        return transfer.source_balance + transfer.amount, transfer.source_balance
    return transfer.target_balance - transfer.amount, transfer.target_balance
