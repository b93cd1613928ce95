"""What is typed and tapped at the desk, and on the host's pages of volunteers."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from cashier.forms import CounterForm
from nights.desk import finding
from nights.models import Night, Ticket
from nights.models.nights import TopUpOffer

MOST_TO_CHOOSE_FROM = 10
_AS_TYPED = {"autocomplete": "off", "autocapitalize": "words", "spellcheck": "false"}


def value_of(offer: TopUpOffer) -> str:
    """All of it, so that a button gives only what it showed."""
    return f"{offer.chips}:{offer.donation}:{offer.label}"


class TopUpForm(forms.Form):
    key = CounterForm.base_fields["key"]
    offer = forms.RegexField(
        r"^[0-9]{1,15}:[0-9]{1,15}:.",
        error_messages=dict.fromkeys(["required", "invalid"], _("Tap one of the top-ups.")),
    )

    def clean_offer(self) -> TopUpOffer:
        chips, donation, label = self.cleaned_data["offer"].split(":", 2)
        return TopUpOffer(label, int(chips), int(donation))


class ReplacementForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)  # how often it had been replaced


class PersonsNameField(forms.CharField):
    widget = forms.TextInput(_AS_TYPED)

    def to_python(self, value: Any) -> str:
        name = names.tidy(names.visible(super().to_python(value) or ""))
        return "".join(filter(str.isprintable, name))


class DeskTicketForm(forms.Form):
    """A name that is listed already is asked about, since a second ticket is a second stack."""

    name = PersonsNameField(label=_("The guest's name"), max_length=200)
    namesake_of = forms.CharField(required=False)  # the name that was asked about

    def __init__(self, night: Night, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.night = night
        self.namesakes: list[Ticket] = []

    def clean(self) -> None:
        key = names.search_key(self.cleaned_data.get("name", ""))
        if key and key != self.cleaned_data.get("namesake_of"):
            same = finding.tickets_of(self.night).filter(name_search=key)
            self.namesakes = list(same[:MOST_TO_CHOOSE_FROM])
        if self.namesakes:
            self.add_error("name", gettext("Someone of that name has a ticket already."))


class OwnTicketForm(forms.Form):
    """Which guest a volunteer is. Typed, since a list of 5,000 is no use on a phone."""

    guest = PersonsNameField(
        label=_("If they are a guest too, their name or nickname"),
        help_text=_("They then cannot serve themselves."),
        max_length=finding.LONGEST_SEARCH,
        required=False,
    )
    ticket = forms.IntegerField(required=False)  # the one chosen, if several were found

    def __init__(self, night: Night, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.night = night
        self.candidates: list[Ticket] = []

    def clean_ticket(self) -> Ticket | None:
        if not (typed := self.cleaned_data.get("guest")):
            return None
        found = list(finding.guests_called(self.night, typed)[: MOST_TO_CHOOSE_FROM + 1])
        chosen = [each for each in found if each.pk == self.cleaned_data["ticket"]] or found
        if len(chosen) == 1:
            return chosen[0]
        self.candidates = found[:MOST_TO_CHOOSE_FROM]
        self.add_error("guest", _not_one(len(found)))
        return None


class VolunteerForm(OwnTicketForm):
    name = PersonsNameField(label=_("The volunteer's name"), max_length=60)


def _not_one(found: int) -> ValidationError:
    if not found:
        return ValidationError(gettext("No guest of this night is called that."))
    if found > MOST_TO_CHOOSE_FROM:
        return ValidationError(gettext("Many guests match. Choose one, or type more of the name."))
    return ValidationError(gettext("Several guests match. Choose one."))
