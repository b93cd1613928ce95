"""The kinds of field that a night's plan has.

Each one's `to_python` takes both what is stored and what was typed, so that a form that was left
open can tell the two apart.
"""

import unicodedata
from datetime import datetime
from itertools import zip_longest
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cashier.fields import AmountInput
from core.money import format_amount
from nights.models import TopUpOffer
from nights.planning.settings import (
    LONGEST_NIGHT_MINUTES,
    LONGEST_PRIZE,
    MOST_PRIZES,
    MOST_TOP_UPS,
    YEARS,
)

USUAL_MINUTES = 3 * 60

End = int | datetime | None  # a length in minutes, a time, or when the host says


class LineField(forms.CharField):
    """What is pasted may bring tabs and other control characters, which become spaces."""

    def to_python(self, value: Any) -> str:
        spaced = (" " if unicodedata.category(each) == "Cc" else each for each in str(value or ""))
        return super().to_python("".join(spaced)) or ""


class MomentField(forms.Field):
    """A time by the casino's clock, to the minute.

    It has no zone, since Django's own field refuses the hour that comes twice in autumn.
    """

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def prepare_value(self, value: Any) -> Any:
        return _on_the_wall(value) if isinstance(value, datetime) else value

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        try:
            moment = datetime.fromisoformat(str(value))
        except ValueError:
            wrong = gettext("Give a date and a time, written like 2027-03-20 20:30.")
            raise ValidationError(wrong) from None
        if moment.year not in YEARS:
            raise ValidationError(gettext("That year cannot be right."))
        return _on_the_wall(moment)

    def in_words(self, moment: datetime | None) -> list[str]:
        return [date_format(moment, "DATETIME_FORMAT")] if moment else []


class EndChoice(forms.Widget):
    use_fieldset = True

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        context = {"name": name, "typed": value, "attrs": attrs}
        return render_to_string("nights/plan/_end.html", context)

    def value_from_datadict(self, data: Any, files: Any, name: str) -> dict[str, str]:
        return {part: data.get(f"{name}-{part}", "") for part in ("by", "hours", "minutes", "at")}


class EndField(forms.Field):
    """One field, so that a length never half replaces an end that was moved meanwhile."""

    widget = EndChoice

    def prepare_value(self, value: Any) -> dict[str, Any]:
        if isinstance(value, dict):
            return value
        hours, minutes = divmod(value if isinstance(value, int) else USUAL_MINUTES, 60)
        typed = {"by": "length" if value else "host", "hours": str(hours), "minutes": str(minutes)}
        if isinstance(value, datetime):
            return typed | {"by": "time", "at": _on_the_wall(value).isoformat(timespec="minutes")}
        return typed

    def to_python(self, value: Any) -> End:
        if value["by"] == "host":
            return None
        if value["by"] == "time":
            missing = {"required": gettext("Give the date and the time at which it ends.")}
            moment: datetime = MomentField(error_messages=missing).clean(value["at"])
            return moment
        part = forms.IntegerField(min_value=0)
        length: int = 60 * part.clean(value["hours"] or 0) + part.clean(value["minutes"] or 0)
        if not 1 <= length <= LONGEST_NIGHT_MINUTES:
            raise ValidationError(gettext("A night lasts from one minute to seven days."))
        return length

    def in_words(self, typed: dict[str, Any]) -> list[str]:
        if typed["by"] == "length":
            return [gettext("%(hours)s h %(minutes)s min after it opens") % typed]
        if typed["by"] == "time":
            return MomentField().in_words(datetime.fromisoformat(typed["at"]))
        return [gettext("When I call last orders")]


class PrizeLinesField(forms.Field):
    widget = forms.Textarea({"rows": 4})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        lines = map(LineField().to_python, (value or "").splitlines())
        return list(filter(None, lines))

    def validate(self, value: list[str]) -> None:
        if len(value) > MOST_PRIZES:
            too_many = gettext("There may be at most %(most)s prizes.")
            raise ValidationError(too_many % {"most": MOST_PRIZES})
        for number, prize in enumerate(value, 1):
            if len(prize) > LONGEST_PRIZE:
                too_long = gettext("Prize %(number)s has more than %(most)s characters.")
                raise ValidationError(too_long % {"number": number, "most": LONGEST_PRIZE})

    def in_words(self, shown: str | None) -> list[str]:
        return self.to_python(shown)


class TopUpRows(forms.Widget):
    use_fieldset = True

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        context = {"name": name, "rows": value, "most": MOST_TOP_UPS, "attrs": attrs}
        return render_to_string("nights/plan/_top_ups.html", context)

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[tuple[str, ...]]:
        columns = (data.getlist(f"{name}-{part}") for part in TopUpOffer._fields)
        return [row for row in zip_longest(*columns, fillvalue="") if "".join(row).strip()]


class TopUpsField(forms.Field):
    """One field, since a row has nothing but its position to be known by."""

    widget = TopUpRows
    parts = (
        LineField(label=_("Name"), max_length=40),
        AmountInput(label=_("Chips")),
        AmountInput(label=_("Donation"), required=False, allow_zero=True),
    )

    def prepare_value(self, value: Any) -> list[tuple[str, ...]]:
        return [_as_typed(row) if isinstance(row, TopUpOffer) else row for row in value or ()]

    def to_python(self, value: Any) -> list[TopUpOffer]:
        if len(value) > MOST_TOP_UPS:
            too_many = gettext("A night may have at most %(most)s top-ups.")
            raise ValidationError(too_many % {"most": MOST_TOP_UPS})
        return [self._offer(number, row) for number, row in enumerate(value, 1)]

    def in_words(self, rows: list[tuple[str, ...]]) -> list[str]:
        return [" · ".join(filter(None, row)) for row in rows]

    def _offer(self, number: int, row: tuple[str, ...]) -> TopUpOffer:
        cleaned = []
        for part, typed in zip(self.parts, row, strict=True):
            try:
                cleaned.append(part.clean(typed) or 0)
            except ValidationError as error:
                where = {"number": number, "field": part.label, "cause": error.messages[0]}
                words = gettext("Top-up %(number)s, “%(field)s”: %(cause)s")
                raise ValidationError(words % where) from None
        return TopUpOffer._make(cleaned)


def _as_typed(offer: TopUpOffer) -> tuple[str, ...]:
    donation = format_amount(offer.donation) if offer.donation else ""
    return offer.label, format_amount(offer.chips), donation


def _on_the_wall(moment: datetime) -> datetime:
    naive = timezone.make_naive(moment) if timezone.is_aware(moment) else moment
    return naive.replace(second=0, microsecond=0)
