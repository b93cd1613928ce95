"""A night's results on paper, for staff: the only ones with the guests' names."""

from typing import NamedTuple

from games.engine.game import Json
from nights.models import Night
from nights.results.board import ResultsBoard
from nights.scoring import donations
from nights.scoring.donations import DeskTotal
from nights.scoring.raffle import record_of
from nights.scoring.standings import Placing


class NamedResult(NamedTuple):
    guest: Placing | None  # None for a raffle prize that has no winner, or none yet
    name: str
    prize: str


class NightReport(NamedTuple):
    board: ResultsBoard
    tickets: int
    standings: list[NamedResult]
    raffle: list[NamedResult]
    record: Json | None
    volunteers: list[DeskTotal]
    in_all: DeskTotal


def report_on(night: Night) -> NightReport:
    board, volunteers = ResultsBoard.of(night), donations.by_volunteer(night)
    names = dict(night.tickets.values_list("pk", "name"))

    def named(guest: Placing | None, prize: str) -> NamedResult:
        return NamedResult(guest, names[guest.ticket_id] if guest else "", prize)

    return NightReport(
        board,
        tickets=len(names),
        standings=[named(each, board.prize_for(each.place)) for each in board.standings.everyone],
        raffle=[named(winner, prize) for prize, winner in board.raffle_prizes],
        record=record_of(board.raffle) if board.raffle else None,
        volunteers=volunteers,
        in_all=donations.in_all(volunteers),
    )
