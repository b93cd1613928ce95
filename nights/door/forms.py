from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms import LoginForm, NewPasswordForm, birth_date_field, nickname_field
from accounts.models import Player, User
from nights.codes import read_code
from nights.models import Ticket


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code on your ticket"),
        max_length=60,
        widget=forms.TextInput(
            {
                "autofocus": True,
                "autocomplete": "off",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
                "placeholder": "····-····-····",
            }
        ),
    )

    def clean_code(self) -> str:
        return read_code(self.cleaned_data["code"])


class ArrivalForm(forms.Form):
    nickname = nickname_field("nickname", autofocus="")
    birth_date = birth_date_field()

    def __init__(self, ticket: Ticket, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if ticket.birth_date:
            del self.fields["birth_date"]

    def clean_nickname(self) -> str:
        return User.objects.free_name(self.cleaned_data["nickname"])


class TicketLoginForm(LoginForm):
    """Asks for the nickname too, unless the ticket tells the `account`."""

    def __init__(self, request: HttpRequest, account: Player | None, data: Any) -> None:
        if account and data is not None:
            data = {"username": account.user.username, "password": data.get("password")}
        super().__init__(request, data)
        if account:
            self.fields["password"].widget.attrs["autofocus"] = True


class KeepAccountForm(NewPasswordForm):
    nickname = nickname_field()

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data, initial={"nickname": player.nickname})
        self.player = player

    def clean_nickname(self) -> str:
        return User.objects.free_name(self.cleaned_data["nickname"], self.player.user)
