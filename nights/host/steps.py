"""What the buttons on the host's page do. Each says truly whether it was this tap that did it.

A form names, as `seen`, what its page showed, so that a stale one cannot undo another's work.
"""

from datetime import datetime, timedelta
from typing import ClassVar, NamedTuple

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.audit_trail import Attribution
from core.refusals import gettext_noop
from nights import course
from nights.host import projecting
from nights.host.ends import end_at, end_in_words
from nights.house import hosting
from nights.models import LONGEST_ANNOUNCEMENT, Hosting, Night, NightProjector
from nights.scoring import raffle

LONGEST_NUDGE_MINUTES = 120


class StepAnswer(NamedTuple):
    level: int
    words: str


def done(words: str) -> StepAnswer:
    return StepAnswer(messages.SUCCESS, words)


def not_done(words: str) -> StepAnswer:
    return StepAnswer(messages.WARNING, words)


class HostStep(forms.Form):
    asks_first: ClassVar[bool] = False  # on a page of its own
    anchor: ClassVar[str] = ""  # where on the host's page its result is, if not at the top

    def __init__(self, night: Night, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.night = night

    @classmethod
    def suits(cls, night: Night) -> bool:
        """Whether there is still any point in its question, or in correcting its field."""
        return True

    def take(self, attribution: Attribution) -> StepAnswer:
        raise NotImplementedError


class OpenStep(HostStep):
    asks_first = True

    @classmethod
    def suits(cls, night: Night) -> bool:
        return night.is_planned

    def take(self, attribution: Attribution) -> StepAnswer:
        if not course.open_night(self.night, attribution):
            return not_done(gettext("It had been opened already."))
        return done(gettext("The night is open. Guests can come in."))


class LastOrdersStep(HostStep):
    asks_first = True

    @classmethod
    def suits(cls, night: Night) -> bool:
        return night.is_open

    def take(self, attribution: Attribution) -> StepAnswer:
        if not course.call_last_orders(self.night, attribution):
            return not_done(gettext("Last orders have been called already."))
        return done(gettext("Last orders have been called."))


class EndStep(HostStep):
    """As it stands, it takes the end away."""

    @classmethod
    def suits(cls, night: Night) -> bool:
        return night.is_open

    def new_end(self) -> datetime | None:
        return None

    def take(self, attribution: Attribution) -> StepAnswer:
        if course.move_the_end(self.night, self.new_end(), attribution):
            return done(self._the_end_now())
        return not_done(f"{gettext('Nothing has changed.')} {self._the_end_now()}")

    def _the_end_now(self) -> str:
        if not (end := self.night.ends_at):
            return gettext("The night goes on until you call last orders.")
        return gettext("Last orders come at %(time)s.") % {"time": end_in_words(end)}


class EndAtStep(EndStep):
    time = forms.TimeField(label=_("New end"), widget=forms.TimeInput({"type": "time"}))

    def new_end(self) -> datetime:
        return end_at(self.cleaned_data["time"], self.night.ends_at)


class NudgeStep(EndStep):
    """From the end that its page showed or, if there was none, from now."""

    seen = forms.DateTimeField(required=False, widget=forms.HiddenInput)
    minutes = forms.IntegerField(
        min_value=-LONGEST_NUDGE_MINUTES, max_value=LONGEST_NUDGE_MINUTES, widget=forms.HiddenInput
    )

    def new_end(self) -> datetime:
        start = self.night.ends_at or timezone.now()
        return start + timedelta(minutes=self.cleaned_data["minutes"])

    @transaction.atomic
    def take(self, attribution: Attribution) -> StepAnswer:
        self.night.lock()
        course.check_open(self.night)
        if self.cleaned_data["seen"] == self.night.ends_at:
            return super().take(attribution)
        meanwhile = gettext("The end had been moved meanwhile, so this tap did not move it.")
        return not_done(f"{meanwhile} {self._the_end_now()}")


class AnnounceStep(HostStep):
    words = forms.CharField(
        label=_("Tell everyone"),
        max_length=LONGEST_ANNOUNCEMENT,
        widget=forms.TextInput({"autocomplete": "off", "enterkeyhint": "send"}),
    )

    @transaction.atomic
    def take(self, attribution: Attribution) -> StepAnswer:
        hosting.announce(self.cleaned_data["words"], attribution)
        return done(gettext("The announcement is showing on every page and projector."))


class TakeDownStep(HostStep):
    seen = forms.DateTimeField(widget=forms.HiddenInput)

    @transaction.atomic
    def take(self, attribution: Attribution) -> StepAnswer:
        showing = Hosting.locked()
        if showing.announcement and showing.announced_at != self.cleaned_data["seen"]:
            return not_done(gettext("Another announcement has been made meanwhile, and it stays."))
        hosting.take_down(attribution)
        return done(gettext("The announcement has been taken down."))


class MakeLinkStep(HostStep):
    anchor = "projector"

    def take(self, attribution: Attribution) -> StepAnswer:
        if not projecting.make_link(self.night, attribution):
            return not_done(gettext("The projector has a link already."))
        return done(gettext("The projector’s link is ready."))


class RevokeLinkStep(HostStep):
    asks_first = True
    seen = forms.CharField(widget=forms.HiddenInput)

    @classmethod
    def suits(cls, night: Night) -> bool:
        return NightProjector.objects.filter(night=night).exists()

    def take(self, attribution: Attribution) -> StepAnswer:
        if not projecting.revoke_link(self.night, self.cleaned_data["seen"], attribution):
            return not_done(gettext("That link had been revoked already."))
        return done(gettext("The projector’s link has been revoked."))


class DrawStep(HostStep):
    seed = forms.CharField(
        label=_("A seed from the room (optional)"),
        help_text=_("Any word or number that is called out. It goes into the draw."),
        required=False,
        max_length=raffle.LONGEST_SEED,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    @classmethod
    def suits(cls, night: Night) -> bool:
        waiting = raffle.raffle_of(night)
        return night.is_over and waiting is not None and not waiting.is_drawn

    def take(self, attribution: Attribution) -> StepAnswer:
        if not raffle.draw(self.night, self.cleaned_data["seed"], attribution):
            return not_done(gettext("The raffle had been drawn already, and that draw stands."))
        return done(gettext("The raffle is drawn."))


class RevealStep(HostStep):
    seen = forms.IntegerField(min_value=0, widget=forms.HiddenInput)  # how many winners

    @transaction.atomic
    def take(self, attribution: Attribution) -> StepAnswer:
        count = self.cleaned_data["seen"] + 1
        if not raffle.reveal(self.night, count):
            return not_done(gettext("That winner had been revealed already."))
        attribution.record(
            gettext_noop("Revealed a raffle’s winner"), self.night, after={"count": count}
        )
        return done("")  # the winner heads the page, and the next tap must stay in sight


STEPS: dict[str, type[HostStep]] = {
    "open": OpenStep,
    "last_orders": LastOrdersStep,
    "nudge": NudgeStep,
    "end_at": EndAtStep,
    "no_end": EndStep,
    "announce": AnnounceStep,
    "take_down": TakeDownStep,
    "make_link": MakeLinkStep,
    "revoke_link": RevokeLinkStep,
    "draw": DrawStep,
    "reveal": RevealStep,
}
