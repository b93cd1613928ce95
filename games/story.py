"""A round step by step, for answering a dispute. It tells only what the table was shown."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from cashier.models import Transfer
from cashier.templatetags.amounts import amount, signed
from core.translation import in_words
from games import log
from games.engine.game import Guest, Json, Step
from games.engine.rounds import RoundState
from games.live.dealing.books import settlement_key, stake_key
from games.models import Round

_AMOUNTS = ("amount", "stake", "stack")  # among a move's fields


class StoryLine(NamedTuple):
    at: datetime
    who: str
    what: str
    before: int | None = None  # the player's chips, or their credit or stack at the table
    after: int | None = None


def story_of(row: Round, player_id: int | None = None) -> list[StoryLine]:
    """With a player, other players' moves and payments are left out."""
    transfers = {transfer.key: transfer for transfer in Transfer.objects.filter(round=row.id)}
    lines = [StoryLine(row.opened_at, _("Table"), _("Opened the round"))]
    fates: list[StoryLine] = []
    try:
        opened = log.as_opened(row.table, row)
        lines.extend(_inherited(row, opened, player_id))
        lines.extend(_moves(row, opened, transfers, player_id))
        fates.extend(_fates(row, opened, player_id))
    except Exception:  # a round that is stuck on a fault is one that staff most need to see
        lines.append(StoryLine(lines[-1].at, _("Table"), _("The later moves cannot be replayed")))
    if row.finished_at:
        lines.append(StoryLine(row.finished_at, _("Table"), result_of(row)))
        lines.extend(fates)
        lines.extend(_payments(row, transfers, player_id))
        for guest in _told_of(left := log.left_standing(row), player_id):
            what = _("Left %(amount)s standing") % {"amount": amount(left[guest].stake)}
            lines.append(StoryLine(row.finished_at, guest.nickname, what))
    return lines


def players_in(row: Round) -> QuerySet[Player]:
    """Those who made a move in it, and those whose stakes it inherited."""
    moved, stood = row.moves.values("player"), row.inherited.values("player")
    return Player.objects.filter(Q(pk__in=moved) | Q(pk__in=stood))


def result_of(row: Round) -> str:
    if row.void_reason:
        return _("Voided: %(reason)s") % {"reason": _(row.void_reason)}
    if not row.finished_at:
        return _("In play")
    phrase = row.table.rules.recount({"type": "settled", **(row.headline or {})})
    return in_words(phrase) if phrase else _("Settled")


def _told_of(guests: Iterable[Guest], player_id: int | None) -> list[Guest]:
    return sorted(guest for guest in guests if player_id in {None, guest.id})


def _inherited(row: Round, opened: RoundState, player_id: int | None) -> Iterator[StoryLine]:
    for guest in _told_of(opened.inherited, player_id):
        own: Json = dict(opened.game.disclosed(opened.state, guest))
        stakes = ", ".join(_stake(bet, opened) for bet in own.get("bets", []))
        what = _("Had standing: %(bets)s") % {"bets": stakes or amount(opened.inherited[guest])}
        yield StoryLine(row.opened_at, guest.nickname, what)


def _moves(
    row: Round, opened: RoundState, transfers: dict[str, Transfer], player_id: int | None
) -> Iterator[StoryLine]:
    for move, state, step in log.steps(opened, row):
        if row.table.is_cash:
            yield from _at_a_cash_table(row, move, state, step, transfers, player_id)
            continue
        if move.player_id is None:
            yield StoryLine(move.at, _("Clock"), _said(move.body, state))
        elif player_id in {None, move.player_id}:
            transfer = transfers.get(stake_key(row.id, move, move.player_id))
            balances = _balances(transfer, row.table.funding.player(move.player_id))
            is_release = move.body["type"] == log.RELEASED
            what = _released(move.body, transfer) if is_release else _said(move.body, state)
            yield StoryLine(move.at, move.nickname, what, *balances)
        for guest in step.staked_by if step else ():
            moved = transfers.get(stake_key(row.id, move, guest.id))
            if moved and guest.id != move.player_id and player_id in {None, guest.id}:
                balances = _balances(moved, row.table.funding.player(guest.id))
                yield StoryLine(move.at, guest.nickname, moved.get_kind_display(), *balances)
        for event in step.events if step else ():
            if phrase := row.table.rules.recount(dict(event)):
                yield StoryLine(move.at, _("Table"), in_words(phrase))


def _at_a_cash_table(
    row: Round,
    move: log.Logged,
    state: RoundState,
    step: Step[Any] | None,
    transfers: dict[str, Transfer],
    player_id: int | None,
) -> Iterator[StoryLine]:
    """A stack that the table moved, as for a blind, is shown beside the event that says why."""
    stacks = {
        guest.nickname: _balances(
            transfers.get(stake_key(row.id, move, guest.id)), row.table.funding.player(guest.id)
        )
        for guest in (step.staked_by if step else ())
        if player_id in {None, guest.id}
    }
    if move.player_id is None:
        yield StoryLine(move.at, _("Clock"), _said(move.body, state))
    elif player_id in {None, move.player_id}:
        own = stacks.pop(move.nickname, ()) if move.body["type"] == "act" else ()
        yield StoryLine(move.at, move.nickname, _said_with_a_stack(move.body, state), *own)
    for event in map(dict, step.events if step else ()):
        if phrase := row.table.rules.recount(event):
            moved = stacks.pop(str(event.get("player")), ()) if "stack" in event else ()
            yield StoryLine(move.at, _("Table"), in_words(phrase), *moved)


def _said_with_a_stack(command: Json, state: RoundState) -> str:
    words = {
        "insert": _("Put %(amount)s into their stack"),
        "leave": _("Asked to leave"),
        "sit_in": _("Was back, to be dealt in"),
        "sit_out": _("Asked to sit out"),
        log.AWAY: _("Counted as away, with shorter turns"),
        log.BACK: _("No longer counted as away"),
        log.DEALT_IN: _("Was dealt in at seat %(seat)s, with %(stack)s"),
    }
    if command.get("amount"):
        words["act"] = _("Chose “%(action)s”, to %(amount)s")
    if command["type"] not in words:
        return _said(command, state)
    return words[command["type"]] % _for_reading(command, state)


def _fates(row: Round, opened: RoundState, player_id: int | None) -> Iterator[StoryLine]:
    """Where bets outlast a round, the payments alone do not show which were decided."""
    if row.memory is None or row.void_reason or not row.finished_at:
        return
    state = log.replayed(opened, row)
    guests = (Guest(*each) for each in players_in(row).values_list("pk", "nickname"))
    for guest in _told_of(guests, player_id):
        own: Json = dict(state.game.disclosed(state.state, guest))
        for bet in own.get("bets", []):
            if "fate" in bet:
                yield StoryLine(row.finished_at, guest.nickname, _fate(bet, state))


def _fate(bet: Json, state: RoundState) -> str:
    words = {
        "won": _("%(bet)s won: %(net)s"),
        "lost": _("%(bet)s lost"),
        "returned": _("%(bet)s went back"),
        "moved": _("%(bet)s moved to %(spot)s"),
        "standing": _("%(bet)s was not decided"),
    }
    now_on = _for_reading({"spot": bet.get("standing")}, state)
    return words[bet["fate"]] % {"bet": _stake(bet, state), "net": signed(bet["net"]), **now_on}


def _payments(
    row: Round, transfers: dict[str, Transfer], player_id: int | None
) -> Iterator[StoryLine]:
    for pk, nickname in players_in(row).order_by("pk").values_list("pk", "nickname"):
        if player_id in {None, pk} and (paid := transfers.get(settlement_key(row.id, pk))):
            balances = _balances(paid, row.table.funding.player(pk))
            yield StoryLine(paid.at, nickname, paid.get_kind_display(), *balances)


def _released(release: Json, refund: Transfer | None) -> str:
    causes = {
        "absent": _("Had left or gone quiet."),
        "bank": _("Had bets that the bank could no longer cover."),
        "closing": _("Had bets standing as the table was closing."),
        "reminder": _("Had let a reminder wait."),
    }
    if refund:
        outcome = _("The table gave back %(amount)s.") % {"amount": amount(refund.amount)}
    else:
        outcome = _("None of their bets could be taken back.")
    return f"{causes[release['cause']]} {outcome}"


def _said(command: Json, state: RoundState) -> str:
    if command["type"] == "bet":
        bets = ", ".join(_stake(bet, state) for bet in command.get("bets", [command]))
        return _("Bet %(bets)s") % {"bets": bets}
    if command["type"] == "withdraw" and command.get("spot"):
        return _("Withdrew their bets on %(spot)s") % _for_reading(command, state)
    words = {
        "act": _("Chose “%(action)s”"),
        "collect": _("Collected their credit"),
        "insert": _("Put %(amount)s into the machine"),
        "leave": _("Left the seat"),
        "play": _("Played"),
        "ready": _("Was ready"),
        "seed": _("Sent a seed"),
        "sit": _("Sat down"),
        "withdraw": _("Withdrew a bet"),
        log.ALL_READY: _("Everyone was ready"),
        log.TIME_UP: _("Time ran out"),
    }
    return words.get(command["type"], "%(type)s") % _for_reading(command, state)


def _stake(bet: Json, state: RoundState) -> str:
    shown = _for_reading(bet, state)
    return _("%(stake)s on %(spot)s") % shown if "spot" in bet else str(shown.get("stake", ""))


def _for_reading(command: Json, state: RoundState) -> Json:
    """Its words and amounts as the reader writes them."""
    words = {"action": _(command["action"])} if "action" in command else {}
    if spot := command.get("spot"):
        words["spot"] = in_words(state.game.recount_spot(state.state, spot))
    amounts = {name: amount(command[name]) for name in _AMOUNTS if command.get(name)}
    return command | words | amounts


def _balances(transfer: Transfer | None, account: str) -> tuple[int | None, int | None]:
    if transfer is None:
        return None, None
    if transfer.source_id == account:
        return transfer.source_balance + transfer.amount, transfer.source_balance
    return transfer.target_balance - transfer.amount, transfer.target_balance
