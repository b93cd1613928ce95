"""One transaction: lock the tables, decide every job in memory, then write."""

import time

from django.db import transaction
from django.utils import timezone

from accounts import badges
from accounts.plain_sql import Prepared, blank
from accounts.refusals import Refusal
from games.engine.game import Guest, Json
from games.live import payloads, store
from games.live.books import Books
from games.live.chat import Moderator
from games.live.dealer import Dealer
from games.live.jobs import Attend, Job, Look, Order, Resume, Watch, guest_of
from games.live.machine_dealer import MachineDealer
from games.live.messages import id_reused, not_admitted
from games.live.news import News
from games.live.remarks import Remark
from games.live.seats import ATTENTION
from games.live.store import Store
from games.live.table import LiveTable
from games.live.table_dealer import TableDealer
from games.models import Move

STALL_SECONDS = 2  # after which players are told that the casino is held up

_ACCEPTED = Prepared(lambda: Move.objects.filter(receipt__in=blank("receipts")))


def commit(jobs: list[Job], cache: Store) -> News:
    """When this returns, all that the news tells of is on disk."""
    table_ids, asked_at = {job.table_id for job in jobs}, time.monotonic()
    try:
        with transaction.atomic():
            tables = cache.lock(table_ids)
            # Nobody is timed out for the casino's own delay.
            was_held_up = time.monotonic() - asked_at > STALL_SECONDS
            resumes: list[Job] = [Resume(pk) for pk in table_ids if was_held_up]
            news = Batch(resumes + jobs, tables).run()
            news.was_held_up = was_held_up
    except BaseException:
        cache.forget(table_ids)  # memory has run ahead of the database
        raise
    cache.committed(tables)
    return news


class Batch:
    def __init__(self, jobs: list[Job], tables: list[LiveTable]) -> None:
        self.jobs, self.tables, self.now = jobs, tables, timezone.now()
        self.news, self.books = News(), Books(self.now)
        self.dealers = {table.row.pk: self._dealer_for(table) for table in tables}

        orders = [job for job in jobs if isinstance(job, Order)]
        # This takes the bank's lock, under which no other process can accept one of these ids.
        self.books.read_ahead(
            (self.dealers[order.table_id].table.row, guest_of(order.caller)) for order in orders
        )
        if orders:
            self.books.allowances.load({order.caller.badge.player_id for order in orders})
        self.admitted = badges.admitted({order.caller.badge for order in orders})
        due = {badge.player_id for badge, moment in self.admitted.items() if moment <= self.now}
        for dealer in self.dealers.values():
            dealer.due_a_reminder = due
        earlier = _ACCEPTED.objects(receipts=[order.receipt for order in orders])
        self.accepted = {move.receipt: move for move in earlier}
        self.moderator = Moderator(orders, self.now)

    def run(self) -> News:
        for job in self.jobs:
            self._do(job, self.dealers[job.table_id])
        for dealer in self.dealers.values():
            dealer.wrap_up()
        # Not for a mere bet: the totals can wait for the others' next poll.
        self.news.moved = {t.row.pk for t in self.tables if t.unsaved.events or t.unsaved.row}
        store.save(self.tables)
        self.books.save()
        looks = [job for job in self.jobs if isinstance(job, Look)]
        for table in self.tables:
            here = [look for look in looks if look.table_id == table.row.pk]
            self.news.add_changes(table, self.books, self.now)
            self.news.add_chat(table)
            self.news.add_snapshots(table, here, self.books, self.now)
        for watch in (job for job in self.jobs if isinstance(job, Watch)):
            table = self.dealers[watch.table_id].table
            self.news.add_public_snapshot(table, watch, self.books, self.now)
        return self.news

    def _dealer_for(self, table: LiveTable) -> Dealer:
        return (MachineDealer if table.row.machine else TableDealer)(table, self.books, self.now)

    def _do(self, job: Job, dealer: Dealer) -> None:
        match job:
            case Order():
                try:
                    self.news.answers.append((job, self._acknowledge(job, dealer)))
                except Refusal as refusal:
                    self.news.answers.append((job, refusal))
            case Look():
                dealer.attend({guest_of(job.caller): self.now + ATTENTION})
            case Attend():
                dealer.attend(job.until)
            case Resume():
                dealer.resume()

    def _acknowledge(self, order: Order, dealer: Dealer) -> Json:
        guest = guest_of(order.caller)
        # Chat lines are forgotten with their ids, so they are looked up apart from the log.
        move = None if isinstance(order.command, Remark) else self.accepted.get(order.receipt)
        if move:
            if (move.table_id, move.body) != (order.table_id, order.command.written()):
                raise id_reused()
        elif order.caller.badge not in self.admitted:
            raise not_admitted()
        elif isinstance(order.command, Remark):
            self._pass_on(guest, order.command, dealer.table)
        else:
            move = self.accepted[order.receipt] = dealer.take(guest, order.command, order.receipt)
        return {
            "type": "ack",
            "id": order.command.id,
            **payloads.balance(self.books.chips(guest)),
            **payloads.credit(dealer.table, guest, self.books),
            "step": move.step if move else dealer.table.row.step,
        }

    def _pass_on(self, speaker: Guest, remark: Remark, table: LiveTable) -> None:
        if line := self.moderator.hear(speaker, remark, table.row):
            table.chat.add(line, speaker)
            table.unsaved.row = True  # a new step is how the other processes find out
