"""The task with which staff let in a passport that the door takes for a DNI or NIE."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import passports
from accounts.backoffice.tasks import Takes, TaskCall, TaskForm, task
from accounts.forms import clean_document, validate_birth_date


class PassportForm(TaskForm):
    document = forms.CharField(
        label=_("Passport number"), max_length=40, widget=forms.TextInput({"autocomplete": "off"})
    )
    birth_date = forms.DateField(
        label=_("Date of birth"),
        validators=[validate_birth_date],
        widget=forms.DateInput({"type": "date"}),
    )

    def clean_document(self) -> str:
        return clean_document(self.cleaned_data["document"], spanish=False)


class PassportTasks:
    @task(
        _("Set a passport apart"),
        "accounts.change_player",
        _(
            "The door takes a number such as 12345678 or X1234567 for a DNI or NIE without its "
            "check letter, and refuses it if that one is registered or excluded. If you have seen "
            "that it is a real passport, set it apart: the two then count as different people."
        ),
        takes=Takes.NONE,
        form=PassportForm,
        usual_reason=_("Document and face match"),
    )
    def set_passport_apart(self, call: TaskCall) -> str:
        holder = passports.set_apart(
            call.given["document"], call.given["birth_date"], call.attribution
        )
        if holder:
            done = gettext("%(player)s's passport is set apart, and matches only its own number.")
            return done % {"player": holder.nickname}
        return gettext(
            "The passport is set apart. Ask the guest to register within 24 hours, with this "
            "number and date of birth."
        )
