"""A round step by step, for answering a dispute. It tells only what the table was shown."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from cashier.models import Transfer
from games import log
from games.engine.game import Json
from games.models import Round


class Line(NamedTuple):
    at: datetime
    who: str
    what: str
    details: str = ""
    before: int | None = None  # the player's chips, or their credit at a machine
    after: int | None = None


def story_of(row: Round, player_id: int | None = None) -> list[Line]:
    """With a player, other players' moves and payments are left out."""
    transfers = {transfer.key: transfer for transfer in Transfer.objects.filter(round=row.id)}
    lines = [Line(row.opened_at, _("Table"), _("Opened the round"), row.commitment)]
    try:
        lines.extend(_moves(row, transfers, player_id))
    except (Refusal, AssertionError, LookupError, ValueError):
        lines.append(Line(lines[-1].at, _("Table"), _("The later moves cannot be replayed")))
    if row.finished_at:
        ending = _("Voided the round") if row.void_reason else _("Settled the round")
        details = _(row.void_reason) if row.void_reason else in_brief(row.headline or {})
        lines.append(Line(row.finished_at, _("Table"), ending, details))
        lines.extend(_payments(row, transfers, player_id))
    return lines


def in_brief(value: object) -> str:
    """A game's JSON, for reading."""
    if isinstance(value, dict):
        shown = ((name, each) for name, each in value.items() if each not in (None, False, [], ""))
        return ", ".join(
            name if each is True else f"{name} {in_brief(each)}" for name, each in shown
        )
    if isinstance(value, list):
        return ("; " if any(isinstance(each, dict) for each in value) else " ").join(
            map(in_brief, value)
        )
    return str(value)


def _moves(row: Round, transfers: dict[str, Transfer], player_id: int | None) -> Iterator[Line]:
    for move, _state, step in log.steps(log.as_opened(row.table, row), row):
        if move.player_id is None:
            ran_out = move.body["type"] == log.TIME_UP
            yield Line(
                move.at, _("Clock"), _("Time ran out") if ran_out else _("Everyone was ready")
            )
        elif player_id in {None, move.player_id}:
            balances = _balances(
                transfers.get(f"{row.id}:{move.step}"), row.account_of(move.player_id)
            )
            yield Line(move.at, move.nickname, *_told(move.body), *balances)
        for event in step.events if step else ():
            yield Line(move.at, _("Table"), *_told(event))


def _payments(row: Round, transfers: dict[str, Transfer], player_id: int | None) -> Iterator[Line]:
    players = row.moves.filter(player__isnull=False).values_list("player", "player__nickname")
    for pk, nickname in sorted(set(players)):
        if player_id in {None, pk} and (paid := transfers.get(f"{row.id}:player:{pk}")):
            balances = _balances(paid, row.account_of(pk))
            yield Line(paid.at, nickname, paid.get_kind_display(), "", *balances)


def _told(message: Json) -> tuple[str, str]:
    details = {
        name: value for name, value in message.items() if name not in {"type", "id", "round"}
    }
    return message["type"].capitalize(), in_brief(details)


def _balances(transfer: Transfer | None, account: str) -> tuple[int | None, int | None]:
    if transfer is None:
        return None, None
    if transfer.source_id == account:
        return transfer.source_balance + transfer.amount, transfer.source_balance
    return transfer.target_balance - transfer.amount, transfer.target_balance
