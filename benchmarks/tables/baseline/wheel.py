"""Bets on single numbers, row by row through the ORM, in a copy of the casino's database."""

import hashlib
import secrets
from collections import Counter

from django.db import transaction
from django.utils import timezone

from accounts.models import Player, User
from cashier.models import BANK, Account, Transfer, chips_of, stakes_at
from core.money import format_amount, parse_amount
from games.models import Move, Round, Table

Kind = Transfer.Kind


def arrive(user: User, slug: str) -> tuple[Player, Table, dict]:
    table = Table.objects.get(slug=slug)
    round_id = table.round_id or open_round(table.pk)["round"]
    return Player.objects.admitted().get(user=user), table, {"type": "snapshot", "round": round_id}


@transaction.atomic
def open_round(table_id: int) -> dict:
    table, secret = Table.objects.get(pk=table_id), secrets.token_bytes(32)
    Account.objects.get_or_create(name=stakes_at(table_id))
    table.rounds_opened += 1
    table.round = Round.objects.create(
        id=f"{table.slug}-{table.rounds_opened}",
        table=table,
        settings=table.settings,
        secret=secret.hex(),
        commitment=hashlib.sha256(secret).hexdigest(),
        opened_at=timezone.now(),
    )
    table.save()
    return {"type": "opened", "round": table.round_id, "commitment": table.round.commitment}


@transaction.atomic
def bet(player: Player, table_id: int, command: dict) -> dict:
    table, stake = Table.objects.get(pk=table_id), parse_amount(command["stake"])
    table.step += 1
    table.save(update_fields=["step"])
    Move.objects.create(
        table=table,
        step=table.step,
        round_id=table.round_id,
        player=player,
        receipt=f"{player.pk}:{command['id']}",
        body=command,
        at=timezone.now(),
    )
    chips = _post(Kind.STAKE, chips_of(player.pk), stakes_at(table_id), stake, table, table.step)
    return {"type": "ack", "id": command["id"], "chips": format_amount(chips.balance)}


@transaction.atomic
def spin(table_id: int) -> dict:
    table, pocket = Table.objects.get(pk=table_id), str(secrets.randbelow(37))
    row, escrow, returned = table.round, stakes_at(table_id), Counter[int]()
    for player_id, body in Move.objects.filter(round=row).values_list("player", "body"):
        row.staked += (stake := parse_amount(body["stake"]))
        if body["spot"] == pocket:
            returned[player_id] += 36 * stake
    if (won := row.staked - returned.total()) > 0:
        _post(Kind.HOUSE_WIN, escrow, BANK, won, table, "house")
    elif won:
        _post(Kind.HOUSE_LOSS, BANK, escrow, -won, table, "house")
    for player_id, amount in returned.items():
        _post(Kind.PAYOUT, escrow, chips_of(player_id), amount, table, f"player:{player_id}")
    row.returned, row.finished_at = returned.total(), timezone.now()
    row.save()
    return {"type": "settled", "round": row.id, "secret": row.secret, "pocket": pocket}


def _post(kind: Kind, source: str, target: str, amount: int, table: Table, key: object) -> Account:
    payer, payee = _change(source, -amount), _change(target, amount)
    Transfer.objects.create(
        key=f"{table.round_id}:{key}",
        kind=kind,
        source=payer,
        target=payee,
        amount=amount,
        source_balance=payer.balance,
        target_balance=payee.balance,
        at=timezone.now(),
        day=timezone.localdate(),
        round=table.round_id,
    )
    return payer


def _change(name: str, amount: int) -> Account:
    account = Account.objects.get(name=name)
    account.balance += amount
    account.version += 1
    account.save(update_fields=["balance", "version"])
    return account
