"""A report as plain tables, for the downloads and the terminal."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cashier.earnings import Earned
from casino.report.books import Reconciliation
from casino.report.days import Day, Status
from casino.report.figures import Report
from casino.report.play import PlayFigures
from core.csv_writing import Cell
from core.money import as_decimal

Row = Sequence[Cell]


class Section(NamedTuple):
    title: str
    header: Sequence[str]  # empty for a list of labels and figures
    rows: Sequence[Row]

    @property
    def lines(self) -> list[Row]:
        return [self.header, *self.rows] if self.header else [*self.rows]


def sections_of(report: Report) -> list[Section]:
    """Those that have something to say."""
    sections = [summary(report), by_day(report), by_hour(report), by_table(report)]
    sections += [*books(report), corrections(report), nights(report), poker(report), luck(report)]
    return [section for section in sections if section.rows]


def summary(report: Report) -> Section:
    period = report.period
    rows: list[Row] = [[_("From"), period.first], [_("To"), period.last]]
    if period.is_one_day:
        rows = [[_("Date"), period.first]]
    rows.append([_("Status"), str(report.status.label)])
    rows += zip(_earned_header(), _earned(report.earned), strict=True)
    if report.day:
        rows += zip([_("Brent price"), _("Rate (%)")], _price_and_rate(report.day), strict=True)
    if report.books:
        rows += [
            [_("Visitors"), report.visitors],
            [_("Rounds"), report.play.rounds or (0 if report.poker else _("no play"))],
            [_("The books reconcile"), _("yes") if report.books.reconcile else _("NO")],
        ]
    return Section(_("Earnings report"), [], [row for row in rows if row[1] is not None])


def by_day(report: Report) -> Section:
    header = [
        _("Date"),
        *_earned_header(),
        _("Status"),
        _("Brent price"),
        _("Rate (%)"),
        _("Visitors"),
    ]
    rows = [
        [day.date, *_earned(day.earned), str(day.status.label), *_price_and_rate(day), day.visitors]
        for day in report.days
        if day.status != Status.UNRECORDED
    ]
    return Section(_("By day"), header, rows)


def by_hour(report: Report) -> Section:
    rows: list[Row] = [[hour.name, *_earned(hour.earned)] for hour in report.hours]
    return Section(_("By hour"), [_("Hour"), *_earned_header()], rows)


def by_table(report: Report) -> Section:
    header = [
        _("Game"), _("Table"), _("Rounds"), _("Staked"), _("Paid"), _("Earned"), _("Voided"),
        _("Refunded"), _("Return (%)"), _("In theory (%)"),
    ]  # fmt: skip
    rows: list[Row] = []
    for game in report.games:
        rows += [[game.title, table.title, *_play(play)] for table, play in game.tables]
        rows.append([game.title, _("All tables"), *_play(game.play)])
    if rows:
        rows.append([_("All games"), _("All tables"), *_play(report.play)])
    return Section(_("By game and table"), header, rows)


def luck(report: Report) -> Section:
    header = [_("Table"), _("Earned"), _("Expected"), _("Band from"), _("Band to")]
    plays = [(table.title, play) for game in report.games for table, play in game.tables]
    if len(plays) > 1:
        plays.append((_("All tables"), report.play))
    rows: list[Row] = [
        [name, *map(as_decimal, (its.won, its.expected, its.low, its.high))]
        for name, play in plays
        if (its := play.luck)
    ]
    return Section(_("Luck and edge"), header, rows)


def poker(report: Report) -> Section:
    header = [_("Table"), _("Hands"), _("Chips moved"), _("Voided"), _("Refunded")]
    plays = [(table.title, play) for table, play in report.poker]
    if len(plays) > 1:
        plays.append((_("All tables"), report.all_poker))
    rows: list[Row] = [
        [name, play.rounds, as_decimal(play.staked), play.voided, as_decimal(play.refunded)]
        for name, play in plays
    ]
    return Section(_("Poker"), header, rows)


def books(report: Report) -> list[Section]:
    return [_bank(report.books), _holdings(report.books)] if report.books else []


def corrections(report: Report) -> Section:
    changed = pgettext("of a balance", "Change")
    header = [_("Day"), _("Time"), _("Where"), _("Accounts"), changed, _("Reason")]
    rows: list[Row] = [
        [
            day,
            f"{timezone.localtime(at):%H:%M}",
            str(place.label),
            accounts,
            as_decimal(change),
            reason,
        ]
        for day, at, place, reason, change, accounts in report.corrections
    ]
    return Section(_("Staff corrections"), header, rows)


def nights(report: Report) -> Section:
    rows: list[Row] = [
        [night.day, night.name, guests, night.get_absolute_url()] for night, guests in report.nights
    ]
    return Section(_("Nights"), [_("Day"), _("Night"), _("Guests"), _("Page")], rows)


def _bank(books: Reconciliation) -> Section:
    opening = (_("Opening capital"), books.opening_capital)
    closing = (_("Closing capital"), books.closing.capital)
    return _amounts(_("The bank"), [opening, *books.movements, closing])


def _holdings(books: Reconciliation) -> Section:
    sums = [
        (_("Held in all"), books.closing.held),
        (_("Put in by the owner"), books.closing.put_in),
    ]
    failed = [
        (_("Not true: %(claim)s") % {"claim": claim}, difference)
        for claim, difference in books.checks
        if difference
    ]
    return _amounts(_("Where the money is"), [*books.holdings, *sums, *failed])


def _amounts(title: str, entries: list[tuple[str, int]]) -> Section:
    return Section(title, [], [[label, as_decimal(amount)] for label, amount in entries])


def _earned_header() -> list[str]:
    return [_("Commissions"), _("Earnings from bets"), _("Total")]


def _earned(earned: Earned) -> list[Decimal]:
    return [as_decimal(amount) for amount in (*earned, earned.total)]


def _price_and_rate(day: Day) -> list[Decimal | None]:
    figures = (day.rate.price, day.rate.rate) if day.rate else (None, None)
    return [None if figure is None else as_decimal(figure) for figure in figures]


def _play(play: PlayFigures) -> Row:
    money = map(as_decimal, (play.staked, play.paid, play.earned))
    returns = (play.actual_return, play.theoretical_return)
    return [play.rounds, *money, play.voided, as_decimal(play.refunded), *returns]
