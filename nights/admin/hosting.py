"""The host's desk: announcements, last orders, the address for phones and projector links."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.backoffice.base import StaffAdmin
from accounts.backoffice.stale import Fact
from accounts.backoffice.tasks import Takes, TaskCall, TaskForm, task
from nights.house import hosting
from nights.house.projecting import projectable_tables
from nights.models import LONGEST_ANNOUNCEMENT, Hosting, Projector
from nights.network.addresses import join_link, listening, phone_link

HOST = "nights.host_night"


class AnnouncementForm(TaskForm):
    words = forms.CharField(
        label=_("Announcement"),
        max_length=LONGEST_ANNOUNCEMENT,
        widget=forms.TextInput({"class": "vLargeTextField", "autofocus": True}),
    )


class ChooseTableForm(TaskForm):
    table: "forms.ModelChoiceField[Any]" = forms.ModelChoiceField(
        None, label=_("Table"), empty_label=None
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["table"].queryset = projectable_tables()  # type: ignore[attr-defined]


class AddressForm(TaskForm):
    address = forms.ChoiceField(
        label=_("Address for phones"),
        required=False,
        widget=forms.RadioSelect({"class": "choices"}),
        error_messages={"invalid_choice": _("This machine is no longer at %(value)s.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        networks = listening.networks()
        self.initial = {**self.initial, "address": networks.wanted if networks.chosen else ""}
        self.fields["address"].choices = [  # type: ignore[attr-defined]
            ("", gettext("Let the casino choose")),
            *((each.ip, f"{each.ip} ({each.description})") for each in networks.found),
        ]


def _address_chosen(_rows: list[Any]) -> dict[str, Fact]:
    return {"address": Fact.of(gettext("Chosen address"), Hosting.current().lan_address)}


def _announcement(_rows: list[Any]) -> dict[str, Fact]:
    return {"words": Fact.of(gettext("Announcement"), Hosting.current().announcement)}


def _last_clearing(_rows: list[Any]) -> dict[str, Fact]:
    at = Hosting.current().cleared_at
    when = at and date_format(timezone.localtime(at), "DATETIME_FORMAT")
    return {"cleared": Fact.of(gettext("Last cleared"), at, when)}


def _table_shown(projectors: list[Projector]) -> dict[str, Fact]:
    return {
        str(each.pk): Fact.of(gettext("Showing"), each.table_id, each.table) for each in projectors
    }


@admin.register(Hosting)
class HostingAdmin(StaffAdmin):
    url_prefix = "casino/night"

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
        relies_on=_announcement,
        usual_reason=_("Hosting the night"),
    )
    def announce(self, call: TaskCall) -> str:
        hosting.announce(call.given["words"], call.attribution)
        return gettext("The announcement is showing on every page and projector.")

    @task(
        _("Take the announcement down"),
        HOST,
        _("It goes from every page and projector."),
        takes=Takes.NONE,
        usual_reason=_("No longer needed"),
        relies_on=_announcement,
    )
    def take_down(self, call: TaskCall) -> str:
        hosting.take_down(call.attribution)
        return gettext("The announcement has been taken down.")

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
    def last_orders(self, call: TaskCall) -> str:
        hosting.call_last_orders(call.attribution)
        return gettext("Last orders have been called.")

    @task(
        _("Reopen the casino"),
        HOST,
        _("Rounds start again at every open table and machine."),
        takes=Takes.NONE,
        usual_reason=_("Play goes on"),
    )
    def reopen_casino(self, call: TaskCall) -> str:
        hosting.reopen(call.attribution)
        return gettext("The casino is open again.")

    @task(
        _("Clear the standings"),
        HOST,
        _("Only rounds from now on will count. Nobody's chips change. This cannot be undone."),
        takes=Takes.NONE,
        usual_reason=_("A new night"),
        relies_on=_last_clearing,
    )
    def clear_standings(self, call: TaskCall) -> str:
        hosting.clear_standings(call.attribution)
        return gettext("The standings start afresh.")

    @task(
        _("Change the address"),
        HOST,
        _(
            "Choose the network that the guests’ phones are on. The poster, links and projectors "
            "will give that address, for as long as this machine has it."
        ),
        takes=Takes.NONE,
        form=AddressForm,
        usual_reason=_("Hosting the night"),
        relies_on=_address_chosen,
    )
    def choose_address(self, call: TaskCall) -> str | None:
        is_new = call.given["address"] != Hosting.current().lan_address
        if is_new:
            hosting.choose_address(call.given["address"], call.attribution)
        link = {"address": join_link(call.request).host}
        if not is_new:
            messages.warning(call.request, gettext("Guests already join at %(address)s.") % link)
            return None
        words = gettext(
            "Guests now join at %(address)s. A poster with another address is out of date."
        )
        return words % link


@admin.register(Projector)
class ProjectorAdmin(StaffAdmin):
    url_prefix = "casino/projector"
    change_form_template = "admin/nights/projector.html"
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
        form=ChooseTableForm,
        usual_reason=_("Hosting the night"),
    )
    def make_link(self, call: TaskCall) -> HttpResponse:
        projector = hosting.make_projector(call.given["table"], call.attribution)
        made = gettext("Made a projector link for %(table)s.") % {"table": projector.table}
        messages.success(call.request, made)
        return redirect(self.url_of("change", projector.pk))

    @task(
        _("Show another table"),
        HOST,
        _("The screen changes by itself, and the link stays the same."),
        takes=Takes.ONE,
        form=ChooseTableForm,
        usual_reason=_("Hosting the night"),
        relies_on=_table_shown,
    )
    def turn(self, call: TaskCall) -> str | None:
        (projector,), table = call.rows, call.given["table"]
        if projector.table == table:
            already = gettext("The projector was already showing %(table)s.")
            messages.warning(call.request, already % {"table": table})
            return None
        hosting.turn_projector(projector, table, call.attribution)
        return gettext("The projector now shows %(table)s.") % {"table": table}

    @task(
        _("Revoke"),
        HOST,
        _("Every screen that shows it goes dark, and the link never works again."),
        usual_reason=_("No longer needed"),
    )
    def revoke(self, call: TaskCall) -> None:
        revoked = ngettext_lazy(
            "Revoked %(count)s link (%(names)s).", "Revoked %(count)s links (%(names)s).", "count"
        )
        for projector in call.rows:
            call.report.done(projector, revoked)  # while it still has its number
            hosting.revoke_projector(projector, call.attribution)
