"""A machine's prizes as rows of a form: a list of fruits for each cell, and an amount."""

from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.engine.game import Json
from games.slots.prizes import FRUITS, MOST_CELLS


class PrizeRows(forms.Widget):
    use_fieldset = True

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = [
            {"cells": [*prize["combination"], *[""] * MOST_CELLS][:MOST_CELLS], **prize}
            for prize in [*(value or ()), {"combination": [], "amount": ""}]
        ]
        context = {"name": name, "rows": rows, "fruits": FRUITS}
        return render_to_string("admin/games/_prizes.html", context)

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Json]:
        fruits = iter(data.getlist(f"{name}-fruit"))
        rows = [
            {
                "combination": [each for _ in range(MOST_CELLS) if (each := next(fruits, ""))],
                "amount": amount.strip(),
            }
            for amount in data.getlist(f"{name}-amount")
        ]
        return [row for row in rows if row["combination"] or row["amount"]]


class PrizesField(forms.Field):
    widget = PrizeRows

    def in_words(self, prizes: list[Json] | None) -> list[str]:
        return [
            f"{'-'.join(map(gettext, prize['combination']))} {prize['amount']}"
            for prize in prizes or ()
        ]
