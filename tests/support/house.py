"""A casino inside the test's own transaction, with the writer's batches run by hand."""

import json
import uuid
from dataclasses import dataclass
from datetime import date, timedelta

from django.contrib.sessions.backends.db import SessionStore

from accounts import documents
from accounts.models import Player, User
from accounts.socket_auth import SocketLogin
from cashier.counter import buy_chips
from cashier.ledger import read_accounts, wallet_of
from cashier.models import BANK
from casino.actions.joining import join
from casino.setup.floor import Floor, apply_floor
from core.money import parse_amount
from core.refusals import Refusal
from games.engine.chance import Chance
from games.live.protocol.reading import read_command
from games.live.protocol.refusals import refused
from games.live.writer import batch
from games.live.writer.cache import TableCache
from games.live.writer.jobs import Look, Order, Tick
from games.models import Round, Table
from tests.support import shapes
from tests.support.people import new_dni


def new_id():
    return uuid.uuid4().hex


def set_floor(*tables, **house):
    return apply_floor(Floor.read({"house": house, "tables": list(tables)}))


def newcomer(nickname, document=None, born=date(1990, 5, 17), name=None):
    document = documents.normal_form(document or new_dni())
    first_name, last_name = name or (nickname, "Ejemplo")
    return Player(
        user=User(username=nickname),
        nickname=nickname,
        document=document,
        document_type=documents.kind_of(document),
        first_name=first_name,
        last_name=last_name,
        address="Calle Inventada 1",
        birth_date=born,
    )


def joined(nickname, buys=None, **details):
    player = newcomer(nickname, **details)
    if refusal := join(player):
        raise refusal
    # Most tests move the clock for other reasons than to be reminded.
    Player.objects.filter(pk=player.pk).update(remind_at=player.remind_at + timedelta(days=999))
    if buys:
        buy_chips(player, parse_amount(buys), new_id())
    return player


def presence(player):
    player.refresh_from_db()
    return player.presence


def balance(name=BANK):
    return read_accounts([name])[name].balance


@dataclass(eq=False)
class Caller:
    player: Player
    login: SocketLogin

    @property
    def chips(self):
        return wallet_of(self.player.pk).chips


def guest(nickname, buys="100", **details):
    """A logged-in player. At the default rate, 100 euros buy 98.00 in chips."""
    player, session = joined(nickname, buys, **details), SessionStore()
    session.create()
    return Caller(player, SocketLogin.of(player, session.session_key))


class Worker:
    """One process's view of one table. `heard` is what its sockets would have been sent."""

    def __init__(self, slug, cache=None):
        self.table, self.cache, self.heard = Table.objects.get(slug=slug), cache or TableCache(), []
        self.tick()

    @property
    def round(self):
        return Table.objects.values_list("round", flat=True).get(pk=self.table.pk)

    @property
    def row(self):
        return Round.objects.get(pk=self.round)

    def commit(self, *jobs):
        news = batch.commit(list(jobs), self.cache)
        shapes.check_outgoing(news, self.cache)
        self.heard += [json.loads(each.text) | {"to": each.player_id} for each in news.messages]
        return news

    def tick(self):
        return self.commit(Tick(self.table.pk))

    def snapshot(self, caller):
        return self.commit(Look(self.table.pk, caller)).snapshots[0][1]

    def order(self, caller, kind, **fields):
        fields = {"type": kind, "id": new_id(), **fields}
        if "round" not in fields:
            fields["round"] = self.round
        return Order(self.table.pk, caller, read_command(fields, self.table.rules))

    def answers(self, *orders):
        return [
            refused(order.command.id, answer) if isinstance(answer, Refusal) else answer
            for order, answer in self.commit(*orders).answers
        ]

    def ask(self, caller, kind, **fields):
        return self.answers(self.order(caller, kind, **fields))[0]

    def do(self, caller, kind, **fields):
        answer = self.ask(caller, kind, **fields)
        assert answer["type"] == "ack", answer
        return answer

    def events(self, kind):
        return [message for message in self.heard if message["type"] == kind]

    def seed_for(self, wanted, round_id=None, earlier=()):
        """A seed whose draws satisfy `wanted`, found as only someone who reads the database can."""
        row = Round.objects.get(pk=round_id or self.round)
        secret, seeds = bytes.fromhex(row.secret), map(str, range(1_000_000))
        return next(seed for seed in seeds if wanted(Chance(secret, row.id, [*earlier, seed])))

    def seed_for_pocket(self, pocket, **options):
        return self.seed_for(lambda chance: chance.below(37) == pocket, **options)
