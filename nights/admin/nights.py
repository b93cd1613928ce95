"""The list of nights, the page that plans one, and new nights like an old one."""

import re
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.audit_trail import Attribution
from accounts.backoffice.base import StaffAdmin
from accounts.backoffice.editing import tell_what_was_saved
from accounts.backoffice.search import read_id
from accounts.backoffice.tasks import Takes, TaskCall, TaskForm, task
from accounts.models import DoorPolicy, User
from core.refusals import Refusal
from games.tables import lock_tables
from nights.admin.plan_fields import LineField
from nights.admin.plan_form import PlanForm
from nights.models import Night
from nights.planning import copying
from nights.planning.saving import save_night
from nights.planning.settings import LONGEST_NAME

PLANS = "nights.add_night"
MOST_REHEARSING = 24


class RunAgainForm(TaskForm):
    name = LineField(label=_("Name"), max_length=LONGEST_NAME)
    same_guests = forms.BooleanField(
        label=_("The same guests"),
        required=False,
        initial=True,
        help_text=_("Each gets a new ticket, and keeps their points in the season."),
    )


class RehearsalForm(TaskForm):
    name = LineField(label=_("Name"), max_length=LONGEST_NAME)
    tickets = forms.IntegerField(
        label=_("Tickets to try"), min_value=1, max_value=MOST_REHEARSING, initial=4
    )


class NightList(ChangeList):
    def url_for_result(self, result: Any) -> str:
        return reverse("night-host", args=[result.slug])


def _next_name(_request: HttpRequest, rows: list[Night]) -> dict[str, str]:
    """After “Club night” comes “Club night 2”, and so on."""
    stem, number = re.sub(r" \d\d?$", "", rows[0].name)[: LONGEST_NAME - 4], 2
    taken = set(Night.objects.values_list("name", flat=True))
    while f"{stem} {number}" in taken:
        number += 1
    return {"name": f"{stem} {number}"}


def _rehearsals_name(_request: HttpRequest, rows: list[Night]) -> dict[str, str]:
    return {"name": (gettext("Rehearsal: %(name)s") % {"name": rows[0].name})[:LONGEST_NAME]}


def _to_its_page(night: Night) -> HttpResponse:
    return redirect("night-host", night.slug)


@admin.register(Night)
class NightAdmin(StaffAdmin):
    list_display = ["name", "state", "when", "guests", "season", "plan"]
    list_filter = ["stage"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        counts = {"invited": Count("tickets"), "came": Count("tickets__guest")}
        return Night.objects.annotate(**counts).order_by("-pk")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return NightList

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        buttons = [(_("Plan a night"), self.url_of("add"))] if request.user.has_perm(PLANS) else []
        return super().changelist_view(request, {"buttons": buttons})

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not request.user.has_perm(PLANS):
            raise PermissionDenied
        return self._plan(request, None)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not request.user.has_perm("nights.change_night"):
            raise PermissionDenied
        if not (night := self.get_object(request, object_id)):
            raise Http404
        return self._plan(request, night)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return super().get_object(request, str(read_id(object_id) or 0), from_field)

    def buttons_for(self, request: HttpRequest, row: Any) -> list[tuple[Any, str]]:
        return [
            (_("The night’s page"), reverse("night-host", args=[row.slug])),
            *super().buttons_for(request, row),
        ]

    def _plan(self, request: HttpRequest, night: Night | None) -> HttpResponse:
        if request.method != "POST":
            return self._plan_page(request, PlanForm(night))
        with transaction.atomic():
            DoorPolicy.locked()  # so that the form is compared with what is so
            lock_tables()
            if night:
                night.refresh_from_db()
            form = PlanForm(night, request.POST)
            if form.is_valid() and (saved := self._save(request, form)):
                return _to_its_page(saved)
        return self._plan_page(request, form)

    def _save(self, request: HttpRequest, form: PlanForm) -> Night | None:
        """None if it was refused, and the form then says why."""
        assert isinstance(request.user, User)
        try:
            saved = save_night(
                form.plan(), Attribution(request.user, gettext("Planning the night"))
            )
        except Refusal as refusal:
            form.refuse(refusal)
            return None
        if saved.is_new:
            messages.success(request, gettext("%(night)s is planned.") % {"night": saved.night})
        else:
            changed = form.changes if saved.fields or saved.tables else []
            tell_what_was_saved(request, saved.night.name, form, changed)
        return saved.night

    def _plan_page(self, request: HttpRequest, form: PlanForm) -> HttpResponse:
        night = form.night
        return self.page(
            request,
            "nights/plan/plan.html",
            title=night.name if night else gettext("Plan a night"),
            buttons=self.buttons_for(request, night) if night else [],
            night=night,
            form=form,
            seasons=Night.objects.exclude(season="").order_by("season").values("season").distinct(),
        )

    @admin.display(description=_("stage"), ordering="stage")
    def state(self, night: Night) -> str:
        stage = night.get_stage_display()
        return f"{stage} · {gettext('Rehearsal')}" if night.is_rehearsal else stage

    @admin.display(description=_("when"))
    def when(self, night: Night) -> str:
        moment = night.opened_at or night.opens_at
        return date_format(timezone.localtime(moment), "DATETIME_FORMAT") if moment else ""

    @admin.display(description=_("guests"), ordering="invited")
    def guests(self, night: Any) -> str:
        counts = {"came": night.came, "invited": night.invited}
        words = gettext("Tickets: %(invited)s. Arrived: %(came)s.") % counts
        url = f"{reverse('admin:nights_ticket_changelist')}?night={night.pk}"
        return format_html('<a href="{}">{}</a>', url, words)

    @admin.display(description=_("plan"))
    def plan(self, night: Night) -> str:
        words = gettext("See the plan") if night.is_over else gettext("Change the plan")
        return format_html('<a href="{}">{}</a>', self.url_of("change", night.pk), words)

    @task(
        _("Run it again"),
        PLANS,
        _("This plans a new night with the same settings and tables. This one stays as it is."),
        takes=Takes.ONE,
        form=RunAgainForm,
        usual_reason=_("Planning the night"),
        suggests=_next_name,
    )
    def run_again(self, call: TaskCall) -> HttpResponse:
        name, same_guests = call.given["name"], call.given["same_guests"]
        again = copying.run_again(call.rows[0], name, call.attribution, same_guests=same_guests)
        messages.success(call.request, gettext("%(night)s is planned.") % {"night": again})
        return _to_its_page(again)

    @task(
        _("Rehearse"),
        PLANS,
        _(
            "This makes a copy with a few tickets, to try everything on. It counts in no season, "
            "and the real night stays untouched. End the rehearsal before you open the real one."
        ),
        takes=Takes.ONE,
        form=RehearsalForm,
        usual_reason=_("Planning the night"),
        applies_to=lambda night: night.is_planned and not night.is_rehearsal,
        suggests=_rehearsals_name,
    )
    def rehearse(self, call: TaskCall) -> HttpResponse:
        numbers = range(1, call.given["tickets"] + 1)
        guests = [gettext("Guest %(number)s") % {"number": number} for number in numbers]
        rehearsal = copying.rehearse(call.rows[0], call.given["name"], guests, call.attribution)
        messages.success(call.request, gettext("%(night)s is planned.") % {"night": rehearsal})
        return _to_its_page(rehearsal)
