"""A report for the terminal: as text for people, and as JSON for programs."""

import json
from decimal import Decimal
from typing import Any

from cashier.earnings import Earned
from casino.report import sections
from casino.report.books import Reconciliation
from casino.report.days import Day, Status
from casino.report.figures import Report
from casino.report.play import PlayFigures
from casino.report.sections import Section
from core.money import format_amount
from core.refusals import printable

LONGEST_TEXT = 80

Json = dict[str, Any]


def as_text(report: Report) -> str:
    days = [] if report.day else [sections.by_day(report)]
    shown = [
        sections.summary(report), *days, sections.by_table(report), sections.luck(report),
        sections.poker(report), *sections.books(report), sections.corrections(report),
        sections.nights(report),
    ]  # fmt: skip
    return "\n\n".join(_laid_out(section) for section in shown if section.rows)


def as_json(report: Report) -> str:
    tables = [
        {"game": game.name, "table": table.slug, "name": table.name, **_play(play)}
        for game in report.games
        for table, play in game.tables
    ]
    corrections = [
        {**each._asdict(), "at": each.at.isoformat(), "change": format_amount(each.change)}
        for each in report.corrections
    ]
    head = _day(report.day) if report.day else _range(report)
    rest: Json = {"tables": tables, "corrections": corrections, "books": _books(report.books)}
    if report.poker:
        rest["poker"] = [
            {"game": table.game, "table": table.slug, "name": table.name, **_hands(play)}
            for table, play in report.poker
        ]
    if report.nights:
        rest["nights"] = [
            {"slug": night.slug, "name": night.name, "day": night.day, "guests": guests}
            for night, guests in report.nights
        ]
    return json.dumps(head | _play(report.play) | rest, default=str)


def _laid_out(section: Section) -> str:
    """Columns of figures stand to the right, and columns of words to the left."""
    columns = []
    for place, values in enumerate(zip(*section.rows, strict=True)):
        texts = ["" if value is None else printable(value, LONGEST_TEXT) for value in values]
        texts = [*section.header[place : place + 1], *texts]
        align = ">" if any(isinstance(value, int | Decimal) for value in values) else "<"
        width = max(map(len, texts))
        columns.append([f"{text:{align}{width}}" for text in texts])
    lines = (f"  {'  '.join(line)}".rstrip() for line in zip(*columns, strict=True))
    return "\n".join([section.title, *lines])


def _day(day: Day) -> Json:
    rate, price = (day.rate.rate, day.rate.price) if day.rate else (None, None)
    return {
        "date": day.date,
        "closed": day.status != Status.OPEN,
        "status": day.status,
        **_amounts(rate=rate, brent=price),
        **_earned(day.earned),
        "visitors": day.visitors,
    }


def _range(report: Report) -> Json:
    return {
        "from": report.period.first,
        "to": report.period.last,
        "closed": not report.is_provisional,
        **_earned(report.earned),
        "visitors": report.visitors,
        "days": [_day(day) for day in report.days],
    }


def _earned(earned: Earned) -> Json:
    return _amounts(**earned._asdict(), total=earned.total)


def _play(play: PlayFigures) -> Json:
    luck = play.luck
    expected, low, high = (luck.expected, luck.low, luck.high) if luck else (None, None, None)
    return {
        "rounds": play.rounds,
        "voided": play.voided,
        **_amounts(staked=play.staked, paid=play.paid, refunded=play.refunded),
        "actual_return": play.actual_return,
        "theoretical_return": play.theoretical_return,
        **_amounts(expected_win=expected, band_low=low, band_high=high),
    }


def _hands(play: PlayFigures) -> Json:
    amounts = _amounts(moved=play.staked, refunded=play.refunded)
    return {"hands": play.rounds, "voided": play.voided, **amounts}


def _books(books: Reconciliation | None) -> Json | None:
    if books is None:
        return None
    held = books.closing._asdict()
    del held["owner"]
    amounts = _amounts(opening_capital=books.opening_capital, **held, put_in=books.closing.put_in)
    return {"reconcile": books.reconcile, **amounts}


def _amounts(**amounts: int | None) -> Json:
    return {name: None if each is None else format_amount(each) for name, each in amounts.items()}
