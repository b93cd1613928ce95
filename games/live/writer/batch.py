"""One transaction: lock the tables, decide every job in memory, then write."""

from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts import socket_auth
from core.refusals import Refusal
from core.sql import Prepared, placeholder
from games.engine.game import Guest
from games.live.dealing.books import Books
from games.live.dealing.chat import Moderator
from games.live.dealing.dealer import Dealer
from games.live.dealing.dealers import dealer_for
from games.live.dealing.seats import ATTENTION
from games.live.dealing.table import LiveTable
from games.live.protocol import payloads
from games.live.protocol.messages import AckMessage
from games.live.protocol.refusals import id_reused, not_admitted
from games.live.protocol.remarks import Remark
from games.live.writer import saving, snapshots
from games.live.writer.cache import TableCache, lock_tables
from games.live.writer.jobs import Attend, Job, Look, Order, Resume, Retime, Spectate, guest_of
from games.live.writer.outgoing import Outgoing
from games.models import Move

# Given the tables once they are locked: the batch's moment, and the jobs to put first.
Beginning = Callable[[Collection[int]], tuple[datetime, list[Job]]]

_ACCEPTED = Prepared(lambda: Move.objects.filter(receipt__in=placeholder("receipts")))


def _right_now(table_ids: Collection[int]) -> tuple[datetime, list[Job]]:
    return timezone.now(), []


def commit(jobs: list[Job], cache: TableCache, begin: Beginning = _right_now) -> Outgoing:
    """When this returns, all that its result tells of is on disk."""
    table_ids = {job.table_id for job in jobs}
    try:
        with transaction.atomic():
            steps = lock_tables(table_ids)
            now, first = begin(table_ids)
            tables = cache.load(steps, now)
            outgoing = Batch(first + jobs, tables, now).run()
    except BaseException:
        cache.forget(table_ids)  # memory has run ahead of the database
        raise
    cache.committed(tables)
    return outgoing


class Batch:
    def __init__(self, jobs: list[Job], tables: list[LiveTable], now: datetime) -> None:
        self.jobs, self.tables, self.now = jobs, tables, now
        self.outgoing, self.books = Outgoing(), Books(self.now)
        self.dealers = {table.row.pk: dealer_for(table, self.books, now) for table in tables}

        orders = [job for job in jobs if isinstance(job, Order)]
        guests = defaultdict[int, list[Guest]](list)
        for order in orders:
            guests[order.table_id].append(order.guest)
        # This takes the bank's lock, under which no other process can accept one of these ids.
        self.books.read_ahead(
            *(pair for pk, there in guests.items() for pair in self.dealers[pk].accounts_for(there))
        )
        if orders:
            self.books.allowances.in_the_batch = [table.row.funding for table in tables]
            self.books.allowances.load({order.guest.id for order in orders})
        self.admitted = socket_auth.admitted({order.caller.login for order in orders}, now)
        due = {login.player_id for login, is_due in self.admitted.items() if is_due}
        for dealer in self.dealers.values():
            dealer.due_a_reminder = due
        earlier = _ACCEPTED.objects(receipts=[order.receipt for order in orders])
        self.accepted = {move.receipt: move for move in earlier}
        remarks = [(o.guest, o.command) for o in orders if isinstance(o.command, Remark)]
        self.moderator = Moderator(remarks, self.now)

    def run(self) -> Outgoing:
        for job in self.jobs:
            self._do(job, self.dealers[job.table_id])
        for dealer in self.dealers.values():
            dealer.wrap_up()
        # Not for a mere bet: the totals can wait for the others' next poll.
        self.outgoing.moved = {t.row.pk for t in self.tables if t.unsaved.events or t.unsaved.row}
        self.outgoing.wrote = saving.save(self.tables)
        self.books.save()
        looks: defaultdict[int, list[Look]] = defaultdict(list)
        for look in (job for job in self.jobs if isinstance(job, Look)):
            looks[look.table_id].append(look)
        for table in self.tables:
            self.outgoing.add_changes(table, self.books, self.now)
            self.outgoing.add_chat(table)
            self.outgoing.add_snapshots(table, looks[table.row.pk], self.books, self.now)
        for spectate in (job for job in self.jobs if isinstance(job, Spectate)):
            table = self.dealers[spectate.table_id].table
            self.outgoing.add_public_snapshot(table, spectate, self.books, self.now)
        return self.outgoing

    def _do(self, job: Job, dealer: Dealer) -> None:
        match job:
            case Order():
                try:
                    self.outgoing.answers.append((job, self._acknowledge(job, dealer)))
                except Refusal as refusal:
                    self.outgoing.answers.append((job, refusal))
            case Look():
                dealer.attend({guest_of(job.caller): self.now + ATTENTION})
            case Attend():
                # It may have waited in the queue while the laptop slept, or its clock jumped.
                soonest, latest = self.now, self.now + ATTENTION
                dealer.attend({who: min(max(at, soonest), latest) for who, at in job.until.items()})
            case Resume():
                dealer.resume(keeps_seats=job.keeps_seats)
            case Retime():
                dealer.retime()

    def _acknowledge(self, order: Order, dealer: Dealer) -> AckMessage:
        guest, command, table = order.guest, order.command, dealer.table
        # Chat lines are forgotten with their ids, so they are looked up apart from the log.
        move = None if isinstance(command, Remark) else self.accepted.get(order.receipt)
        if move:
            if (move.table_id, move.body) != (order.table_id, command.written()):
                raise id_reused()
        elif order.caller.login not in self.admitted:
            raise not_admitted()
        elif isinstance(command, Remark):
            self._pass_on(guest, command, table)
        else:
            move = self.accepted[order.receipt] = dealer.take(guest, command, order.receipt)
        return {
            "type": "ack",
            "id": command.id,
            **payloads.balance(self.books.chips(dealer.funding, guest)),
            **snapshots.credit(table, guest, self.books),
            "step": move.step if move else table.row.step,
        }

    def _pass_on(self, speaker: Guest, remark: Remark, table: LiveTable) -> None:
        if line := self.moderator.hear(speaker, remark, table.row):
            table.chat.add(line, speaker)
            table.unsaved.row = True  # a new step is how the other processes find out
