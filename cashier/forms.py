import secrets

from django import forms
from django.utils.translation import gettext_lazy as _

from cashier.fields import AmountInput


def fresh_key() -> str:
    return secrets.token_urlsafe(16)


class CounterForm(forms.Form):
    amount = AmountInput(error_messages={"required": _("Type an amount.")})
    # A view may commit after its client has gone, so a repeated form must be recognised.
    key = forms.RegexField(
        r"^[A-Za-z0-9_-]{1,64}\Z",
        error_messages=dict.fromkeys(
            ["required", "invalid"], _("The form's key is missing or damaged. Please try again.")
        ),
    )

    def first_error(self) -> str:
        return str(next(iter(self.errors.values()))[0])


class PurchaseForm(CounterForm):
    rate = AmountInput(required=False, allow_zero=True)  # the one that the player was shown
