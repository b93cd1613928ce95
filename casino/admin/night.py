"""The host's desk: announcements, last orders and projector links."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.backoffice.base import StaffAdmin
from accounts.backoffice.tasks import Call, Takes, TaskForm, task
from casino.models import LONGEST_ANNOUNCEMENT, Night, Projector
from casino.night import hosting
from casino.night.addresses import phone_link
from casino.night.projecting import projectable_tables

HOST = "casino.host_night"


class AnnouncementForm(TaskForm):
    words = forms.CharField(
        label=_("Announcement"),
        max_length=LONGEST_ANNOUNCEMENT,
        widget=forms.TextInput({"class": "vLargeTextField", "autofocus": True}),
    )


class TableForm(TaskForm):
    table: "forms.ModelChoiceField[Any]" = forms.ModelChoiceField(
        None, label=_("Table"), empty_label=None
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["table"].queryset = projectable_tables()  # type: ignore[attr-defined]


@admin.register(Night)
class NightAdmin(StaffAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect("admin:index")  # the front page shows the night, with its tasks

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False

    @task(
        _("Announce"),
        HOST,
        _("It shows on every page and projector, to anyone, until you replace it or take it down."),
        takes=Takes.NONE,
        form=AnnouncementForm,
        usual_reason=_("Hosting the night"),
    )
    def announce(self, call: Call) -> str:
        hosting.announce(call.given["words"], call.warrant)
        return gettext("Announced.")

    @task(
        _("Take the announcement down"),
        HOST,
        _("It goes from every page and projector."),
        takes=Takes.NONE,
        usual_reason=_("No longer needed"),
    )
    def take_down(self, call: Call) -> str:
        hosting.take_down(call.warrant)
        return gettext("Taken down.")

    @task(
        _("Call last orders"),
        HOST,
        _(
            "Rounds with a bet in them are played out, and no others start, at machines too. Then "
            "everyone sees the final standings. Guests can still collect credit and cash out."
        ),
        takes=Takes.NONE,
        usual_reason=_("End of the night"),
    )
    def last_orders(self, call: Call) -> str:
        hosting.call_last_orders(call.warrant)
        return gettext("Last orders have been called.")

    @task(
        _("Reopen the casino"),
        HOST,
        _("Rounds start again at every open table and machine."),
        takes=Takes.NONE,
        usual_reason=_("Play goes on"),
    )
    def reopen_casino(self, call: Call) -> str:
        hosting.reopen(call.warrant)
        return gettext("The casino is open again.")

    @task(
        _("Clear the standings"),
        HOST,
        _("Only rounds from now on will count. Nobody's chips change. This cannot be undone."),
        takes=Takes.NONE,
        usual_reason=_("A new night"),
    )
    def clear_standings(self, call: Call) -> str:
        hosting.clear_standings(call.warrant)
        return gettext("The standings start afresh.")


@admin.register(Projector)
class ProjectorAdmin(StaffAdmin):
    change_form_template = "admin/casino/projector.html"
    list_display = ["__str__", "made_at"]
    list_select_related = ["table"]
    fields = ["table", "made_at"]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["link"] = phone_link(request, kwargs["obj"].get_absolute_url())
        return super().render_change_form(request, context, *args, **kwargs)

    @task(
        _("Make a projector link"),
        HOST,
        _("Whoever has the link can watch the table and the standings, without logging in."),
        takes=Takes.NONE,
        form=TableForm,
        usual_reason=_("Hosting the night"),
    )
    def make_link(self, call: Call) -> HttpResponse:
        projector = hosting.make_projector(call.given["table"], call.warrant)
        return redirect(self.url_of("change", projector.pk))

    @task(
        _("Show another table"),
        HOST,
        _("The screen changes by itself, and the link stays the same."),
        takes=Takes.ONE,
        form=TableForm,
        usual_reason=_("Hosting the night"),
    )
    def turn(self, call: Call) -> str:
        hosting.turn_projector(call.rows[0], call.given["table"], call.warrant)
        return gettext("The projector now shows %(table)s.") % {"table": call.given["table"]}

    @task(
        _("Revoke"),
        HOST,
        _("Every screen that shows it goes dark, and the link never works again."),
        usual_reason=_("No longer needed"),
    )
    def revoke(self, call: Call) -> str:
        for projector in call.rows:
            hosting.revoke_projector(projector, call.warrant)
        return gettext("Revoked.")
