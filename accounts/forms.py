from datetime import date
from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import documents
from accounts.age import OLDEST_AGE, is_implausibly_old
from accounts.models import Player, User
from core.refusals import Refusal
from core.translation import in_words

DOCUMENT_FIELDS = ("document_type", "document_number", "first_name", "last_name", "address")
PASSWORD_HELP = _("At least 8 characters, and not a common one.")


def clean_name_of_login(typed: str, holder: User | None = None) -> str:
    """An account may keep the name that it has, even one that could not be chosen now."""
    if holder and holder.pk and typed == holder.username:
        return typed
    return User.objects.free_name(typed, holder)


def check_names(form: forms.BaseForm, *, is_dni: bool) -> None:
    """A DNI has a first name and surnames. Other documents may have one name, in either place."""
    empty = [name for name in ("first_name", "last_name") if form.cleaned_data.get(name) == ""]
    if not is_dni:
        empty = ["first_name"] if len(empty) == 2 else []
    for name in empty:
        form.add_error(name, form.fields[name].error_messages["required"])


def clean_document(number: str, *, spanish: bool) -> str:
    try:
        return documents.read_document(number, spanish=spanish)
    except Refusal as refusal:
        raise ValidationError(in_words(refusal)) from None


def validate_birth_date(born: date) -> None:
    today = timezone.localdate()
    if born > today:
        raise ValidationError(_("That date is in the future."))
    if is_implausibly_old(today, born):
        raise ValidationError(_("That is over %(years)s years ago."), params={"years": OLDEST_AGE})


def _text(label: Any, max_length: int, autocomplete: str, **attrs: str) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": autocomplete, **attrs})
    return forms.CharField(label=label, max_length=max_length, widget=widget)


def nickname_field(autocomplete: str = "username", **attrs: str) -> forms.CharField:
    return _text(
        _("Nickname"), 30, autocomplete, autocapitalize="words", spellcheck="false", **attrs
    )


def birth_date_field() -> forms.DateField:
    return forms.DateField(
        label=_("Date of birth"),
        input_formats=["%Y-%m-%d"],  # what a date picker sends; 03/04 could be either order
        error_messages={"invalid": _("Give a real date, written like 1990-12-31.")},
        validators=[validate_birth_date],
        widget=forms.DateInput({"type": "date", "autocomplete": "bday"}, format="%Y-%m-%d"),
    )


class NewPasswordForm(forms.Form):
    password1 = forms.CharField(
        label=_("Password"),
        help_text=PASSWORD_HELP,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    password2 = forms.CharField(
        label=_("Password again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if self.cleaned_data.get("password1", again) != again:
            raise ValidationError(_("The two passwords differ."))
        return again

    def new_user(self, username: str) -> User:
        user = User(username=username)
        user.set_password(self.cleaned_data["password1"])
        return user


class RegistrationForm(NewPasswordForm):
    nickname = nickname_field()
    document_type = forms.ChoiceField(label=_("Document"), choices=Player.DocumentType.choices)
    document_number = _text(_("Number"), 40, "off", autocapitalize="characters", spellcheck="false")
    first_name = _text(_("First name"), 100, "given-name")
    last_name = _text(_("Surnames"), 100, "family-name")
    address = _text(_("Address"), 300, "street-address")
    birth_date = birth_date_field()

    def __init__(
        self, *args: Any, user: User | None = None, party_door: bool = False, **kwargs: Any
    ) -> None:
        """`user` keeps their login: staff who come to play, or a guest of a party or a night."""
        super().__init__(*args, **kwargs)
        self.user = user
        self.player: Player | None = getattr(user, "player", None)
        self.fields["first_name"].required = self.fields["last_name"].required = False
        self.lacks_password = bool(self.player and self.player.has_only_a_ticket)
        if self.player and self.lacks_password:
            self._offer_nickname(self.player)
        unasked = [
            *(["password1", "password2"] if user and not self.lacks_password else []),
            *(["nickname"] if self.player and not self.lacks_password else []),
            *(DOCUMENT_FIELDS if party_door else []),
        ]
        for name in unasked:
            del self.fields[name]

    def _offer_nickname(self, guest: Player) -> None:
        """It cannot change while their night is on, but a repeat of the form is known by it."""
        self.initial["nickname"] = guest.nickname
        if guest.holds_nickname:
            self.fields["nickname"].required = False
            self.fields["nickname"].widget.attrs["readonly"] = True

    def clean_nickname(self) -> str:
        if self.player and self.player.holds_nickname:
            return self.player.nickname
        return User.objects.free_name(self.cleaned_data["nickname"], self.user)

    def clean_document_number(self) -> str:
        spanish = self.cleaned_data.get("document_type") in {"dni", "nie"}
        return clean_document(self.cleaned_data["document_number"], spanish=spanish)

    def clean(self) -> None:
        document = self.cleaned_data.get("document_number", "")
        kind = documents.kind_of(document) if document else self.cleaned_data.get("document_type")
        check_names(self, is_dni=kind == "dni")

    def newcomer(self) -> Player:
        """The player that the form describes, not yet saved."""
        given = self.cleaned_data
        player = self.player or Player(
            user=self.user or self.new_user(given["nickname"]), nickname=given["nickname"]
        )
        if self.lacks_password:
            player.nickname = given["nickname"]
        player.birth_date = given["birth_date"]
        if document := given.get("document_number"):
            player.document, player.document_type = document, documents.kind_of(document)
            player.first_name, player.last_name = given["first_name"], given["last_name"]
            player.address = given["address"]
        return player

    def first_password(self) -> str:
        """Hashed, of a guest who had only a ticket."""
        return make_password(self.cleaned_data["password1"]) if self.lacks_password else ""


class LoginForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That nickname and password do not match."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Nickname")


class SetPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class PasswordChangeForm(SetPasswordForm, auth_forms.PasswordChangeForm):
    pass
