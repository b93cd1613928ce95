"""The dealer of a cash table: deals in those who have a stack, and runs their hands."""

from collections.abc import Iterable
from datetime import datetime

from accounts.models import Player
from core.money import format_amount
from core.refusals import Refusal, gettext_noop
from core.sql import Prepared, placeholder
from games import log
from games.engine.cash import FEWEST_PLAYERS, CashSettings
from games.engine.commands import Command, Insert, Leave, Play, Seed, Sit, SitIn, SitOut
from games.engine.game import Attempt, Guest, Json, Result
from games.funding import Funding
from games.live.dealing.books import Books
from games.live.dealing.dealer import Dealer
from games.live.dealing.seating import choose_seat
from games.live.dealing.stacks import Stacks
from games.live.dealing.table import LiveRound, LiveTable, Owner
from games.models import Move, Seat

_DUE_A_REMINDER = Prepared(
    lambda: Player.objects.filter(
        pk__in=placeholder("players"), remind_at__lte=placeholder("now")
    ).values_list("pk")
)


class CashDealer(Dealer):
    def __init__(self, table: LiveTable, books: Books, now: datetime) -> None:
        super().__init__(table, books, now)
        self._stacks = Stacks(table, books, now)

    def owners(self) -> Iterable[Owner]:
        return [None]

    def accounts_for(self, guests: list[Guest]) -> list[tuple[Funding, list[Guest]]]:
        """Everyone is then shown every stack."""
        seated = (seat.guest for seat in self.table.seats.taken.values())
        return [(self.funding, [*guests, *seated])]

    def take(self, guest: Guest, command: Command, receipt: str) -> Move:
        self.keep_time(None)
        match command:
            case Play():
                current = self._round_named(command.round, None)
                if isinstance(command, Seed):
                    self._seat_of(guest)
                return self._play(current, Attempt(guest, command), receipt)
            case Sit():
                self._check_in_service()
                self._seat(guest, choose_seat(self.table, guest, command.seat, self.now))
            case Insert():
                self._buy_in(guest, command.amount, receipt)
            case SitOut():
                self._sit_out(self._seat_of(guest), Seat.SitsOut.CHOSEN)
            case SitIn():
                self._sit_in(guest)
            case Leave():
                return self._leave(guest, command, receipt)
            case _:
                raise NotImplementedError(f"No cash table decides “{command.type}”.")
        return self._log(guest, command, receipt)

    def keep_time(self, owner: Owner) -> None:
        current = self.table.running_round(None)
        # Before its clock: the end of a night does not wait for a deal, and takes the stacks.
        if current and not current.state.staked and (reason := self._why_outdated(current)):
            self.void(current, reason)
        self._see_players_off()
        super().keep_time(owner)
        self._see_players_off()

    def _see_players_off(self) -> None:
        self._stacks.send_home_those_due()
        for seat in self.table.seats.taken.values():
            if seat.is_leaving:
                self._set_away(seat.guest, is_away=True)

    def _seat_of(self, guest: Guest) -> Seat:
        if seat := self.table.seats.taken.get(guest.id):
            return seat
        raise Refusal("not_seated", gettext_noop("Take a seat first."))

    def _seat(self, guest: Guest, number: int | None) -> None:
        """Whoever was leaving stays after all."""
        seats = self.table.seats
        if seats.sit(guest, self.now).is_leaving:
            self._set_away(guest, is_away=False)
        seats.change(guest.id, number=number, is_leaving=False)

    def _buy_in(self, guest: Guest, amount: int, receipt: str) -> None:
        self._check_in_service()
        if self.table.is_in_a_hand(guest):
            message = gettext_noop("You can add chips once this hand is over.")
            raise Refusal("illegal_action", message)
        number, settings = choose_seat(self.table, guest, None, self.now), self.table.settings
        assert isinstance(settings, CashSettings)
        settings.check_buy_in(amount, stack=(stack := self._stacks.of(guest)))
        self._insert(guest, amount, receipt)
        self._seat(guest, number)
        if not stack:  # a mere top-up would let anyone keep a seat for ever
            self.table.seats.change(guest.id, played_at=self.now)

    def _sit_out(self, seat: Seat, why: Seat.SitsOut) -> None:
        if not seat.sits_out:
            # Without a stack they have been idle already, and their time runs on.
            since = self.now if self._stacks.of(seat.guest) else seat.played_at
            self.table.seats.change(seat.player_id, sits_out=why.value, played_at=since)
            self.table.changed_for(seat.guest)

    def _sit_in(self, guest: Guest) -> None:
        seat = self._seat_of(guest)
        if not self.table.is_in_a_hand(guest):
            self._check_reminder(guest)
        self._seat(guest, seat.number)
        self.table.seats.change(guest.id, sits_out="")
        self._set_away(guest, is_away=False)

    def _leave(self, guest: Guest, command: Leave, receipt: str) -> Move:
        move = self._log(guest, command, receipt)
        if guest.id in self.table.seats.taken:
            self.table.seats.change(guest.id, is_leaving=True)
            self._see_players_off()
        return move

    def _set_away(self, guest: Guest, *, is_away: bool) -> None:
        current = self.table.running_round(None)
        if current and (after := current.state.setting_away(guest, is_away=is_away)):
            current.state = after
            self._note(current, guest, {"type": log.AWAY if is_away else log.BACK})

    def _go_on(self, current: LiveRound, why: str) -> None:
        for turn in current.state.game.turns(current.state.state):
            if seat := self.table.seats.taken.get(turn.guest.id):
                self._sit_out(seat, Seat.SitsOut.CLOCK)
        super()._go_on(current, why)

    def _settle(self, current: LiveRound, result: Result) -> None:
        """However long the hand took, its players have only now stopped playing."""
        super()._settle(current, result)
        for guest in current.state.dealt_in:
            if (seat := self.table.seats.taken.get(guest.id)) and not seat.sits_out:
                self.table.seats.change(guest.id, played_at=self.now)

    def _begin_again(self, owner: Owner) -> None:
        if self._why_no_round(owner):
            super()._begin_again(owner)
        elif players := self._line_up():
            self._open_round(owner)
            self._deal_in(self.table.rounds[owner], players)
        elif owner in self.table.rounds:
            self.table.set_round(owner, None)
            self.table.announce({"type": "waiting", "round": None}, self.now)

    def _line_up(self) -> list[Seat]:
        """Nobody, unless they are enough for a hand."""
        seats = self.table.seats.taken.values()
        willing = [seat for seat in seats if not (seat.sits_out or seat.is_leaving)]
        if len(willing) < FEWEST_PLAYERS:
            return []
        able = self._stacks.holders_among(willing)
        if len(able) >= FEWEST_PLAYERS:
            due = _DUE_A_REMINDER.rows(players=[seat.player_id for seat in able], now=self.now)
            for (pk,) in due:
                self._sit_out(self.table.seats.taken[pk], Seat.SitsOut.REMINDER)
        players = [seat for seat in able if not seat.sits_out]
        return players if len(players) >= FEWEST_PLAYERS else []

    def _deal_in(self, opened: LiveRound, players: list[Seat]) -> None:
        """All of it is public before the first seed, so nobody can be moved to a better card."""
        for seat in players:
            assert seat.number
            guest, stack = seat.guest, self._stacks.to_play(seat.guest)
            opened.state = opened.state.dealing_in(guest, seat.number, stack)
            body = {"type": log.DEALT_IN, "seat": seat.number, "stack": format_amount(stack)}
            self._note(opened, guest, body)
            self.table.seats.change(guest.id, played_at=self.now)
        self._start_clock(opened)

    def _note(self, current: LiveRound, guest: Guest, body: Json) -> None:
        self.table.log(self.now, body, round_id=current.row.id, player_id=guest.id)
        self.table.changed_for(guest)
