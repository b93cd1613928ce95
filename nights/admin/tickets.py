"""The tickets of all nights. Their codes are only on the page that prints them."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.age import age_on
from accounts.backoffice.base import MOST_AT_ONCE, StaffAdmin
from accounts.backoffice.search import read_id
from accounts.backoffice.stale import Fact
from accounts.backoffice.tasks import Takes, TaskCall, TaskForm, task
from accounts.forms import validate_birth_date
from accounts.models import DoorPolicy
from cashier.fields import AmountInput
from cashier.templatetags.amounts import amount
from nights.admin.hosting import HOST
from nights.admin.plan_fields import LineField
from nights.door import tickets
from nights.models import Night, Ticket
from nights.printing.sheets import page_for

SEES_ALL = "nights.view_ticket"
AT_THE_DOOR = "accounts.change_player"  # sees only those that wait for staff
COLUMNS = ("holder", "number", "nickname", "night_name", "stack", "state")


class NewTicketForm(TaskForm):
    night = forms.ModelChoiceField(
        Night.objects.filter(stage__in=[Night.Stage.PLANNED, Night.Stage.OPEN]),
        label=_("Night"),
        empty_label=None,
        error_messages={
            "invalid_choice": _("That night takes no more guests."),
            "required": _("A ticket is for a night that is planned or open. Plan one first."),
        },
    )
    name = LineField(label=_("Name"), max_length=200, widget=forms.TextInput({"autofocus": True}))
    chips = AmountInput(
        label=_("Chips"),
        required=False,
        allow_zero=True,
        help_text=_("Leave it empty for the night’s starting chips."),
    )


class LetThroughForm(TaskForm):
    birth_date = forms.DateField(
        label=_("Date of birth"),
        help_text=_("As it is on their document."),
        validators=[validate_birth_date],
        widget=forms.DateInput({"type": "date"}),
    )

    def clean_birth_date(self) -> Any:
        born, least = self.cleaned_data["birth_date"], DoorPolicy.current().minimum_age
        if age_on(timezone.localdate(), born) < least:
            too_young = gettext("By that date they are under %(age)s, so they cannot come in.")
            raise forms.ValidationError(too_young % {"age": least})
        return born


class NightFilter(admin.SimpleListFilter):
    title = _("night")
    parameter_name = "night"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(pk), name) for pk, name in Night.objects.values_list("pk", "name")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(night=read_id(self.value()) or 0) if self.value() else queryset


class ArrivalFilter(admin.SimpleListFilter):
    title = _("arrival")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        others = [("arrived", gettext("Has arrived")), ("unused", gettext("Has not arrived"))]
        held = ("held", gettext("Waiting for staff"))
        return [*others, held] if request.user.has_perm(SEES_ALL) else [held]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "held":
            return queryset.exclude(hold="")
        return queryset.filter(guest__isnull=self.value() == "unused") if self.value() else queryset


def _times_replaced(rows: list[Ticket]) -> dict[str, Fact]:
    times = sum(ticket.replaced_codes.count() for ticket in rows)
    return {"replaced": Fact.of(gettext("Times replaced"), str(times))}


def _why_held(rows: list[Ticket]) -> dict[str, Fact]:
    facts = {}
    for ticket in filter(lambda each: each.hold, rows):
        born = ticket.birth_date
        facts["hold"] = Fact.of(
            gettext("Waiting for staff"), ticket.hold, ticket.get_hold_display()
        )
        facts["born"] = Fact.of(gettext("Date given"), born, born and date_format(born))
    return facts


@admin.register(Ticket)
class TicketAdmin(StaffAdmin):
    list_display = [*COLUMNS]
    list_filter = [NightFilter, ArrivalFilter]
    list_select_related = ["night", "guest__player"]
    search_fields = ["name_search", "guest__player__nickname_search", "final_nickname"]
    search_help_text = _("By name or nickname.")
    fields = [*COLUMNS, "source", "birth_date", "document"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(SEES_ALL) or request.user.has_perm(AT_THE_DOOR)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        everyone = Ticket.objects.select_related("night", "guest__player").order_by("-night", "pk")
        if request.user.has_perm(SEES_ALL):
            return everyone
        return everyone.exclude(hold="").filter(night__ended_at=None)

    def get_list_display(self, request: HttpRequest) -> Any:
        is_of_one_night = "night" in request.GET  # which the title then names
        return [
            each for each in self.list_display if not (is_of_one_night and each == "night_name")
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not request.user.has_perm(SEES_ALL):
            title = gettext("Tickets that wait for staff")
            return super().changelist_view(request, {"title": title})
        if not (night := _night_named(request)) or not request.user.has_perm(HOST):
            return super().changelist_view(request)
        title = f"{capfirst(self.opts.verbose_name_plural)} · {night.name}"
        return super().changelist_view(request, {"title": title, "buttons": self._about(night)})

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        printing = (TicketAdmin._print_chosen, "print", _("Print"))
        offered = {"print": printing} if request.user.has_perm(HOST) else {}
        return offered | super().get_actions(request)

    def buttons_for(self, request: HttpRequest, row: Any) -> list[tuple[Any, str]]:
        printing = [(_("Print"), page_for(row.night, [row]))] if request.user.has_perm(HOST) else []
        return [*printing, *super().buttons_for(request, row)]

    def _about(self, night: Night) -> list[tuple[Any, str]]:
        upload = reverse("files-import", args=["guests"])
        inviting = [
            (_("Upload the guest list"), f"{upload}?night={night.slug}"),
            (_("Make a ticket"), f"{self.url_of('task', 'make')}?night={night.pk}"),
        ]
        return [
            (_("The night’s page"), reverse("night-host", args=[night.slug])),
            *(inviting if night.is_planned or night.is_open else []),
            (_("Print tickets"), reverse("night-tickets", args=[night.slug])),
        ]

    def _print_chosen(self, request: HttpRequest, rows: QuerySet[Ticket]) -> HttpResponse | None:
        chosen = list(rows[: MOST_AT_ONCE + 1])
        if len(chosen) > MOST_AT_ONCE:
            too_many = gettext("Choose at most %(most)s at a time.")
            messages.error(request, too_many % {"most": MOST_AT_ONCE})
        elif len({ticket.night_id for ticket in chosen}) != 1:
            messages.error(request, gettext("Choose the tickets of one night."))
        else:
            return redirect(page_for(chosen[0].night, chosen))
        return None

    def _to_the_list_of(self, night: Night) -> HttpResponse:
        return redirect(f"{self.url_of('changelist')}?night={night.pk}")

    @admin.display(description=_("name"), ordering="name_search")
    def holder(self, ticket: Ticket) -> str:
        return str(ticket)

    @admin.display(description=_("number"), ordering="pk")
    def number(self, ticket: Ticket) -> int:
        """It is on the paper ticket, and tells namesakes apart."""
        return ticket.pk

    @admin.display(description=_("nickname"))
    def nickname(self, ticket: Ticket) -> str:
        return ticket.nickname

    @admin.display(description=_("night"))
    def night_name(self, ticket: Ticket) -> str:
        return ticket.night.name

    @admin.display(description=_("starting chips"))
    def stack(self, ticket: Ticket) -> str:
        return amount(ticket.starting_chips)

    @admin.display(description=_("arrival"), ordering="arrived_at")
    def state(self, ticket: Ticket) -> str:
        if ticket.arrived_at:
            return date_format(timezone.localtime(ticket.arrived_at), "BRIEF_DATETIME_FORMAT")
        if ticket.hold:
            return f"{gettext('Waiting for staff')}: {ticket.get_hold_display()}"
        return gettext("Has not arrived")

    @task(
        _("Make a ticket"),
        HOST,
        _("For someone who is not on the guest list. You can print it next, or let them scan it."),
        takes=Takes.NONE,
        form=NewTicketForm,
        usual_reason=_("Not on the guest list"),
        suggests=lambda request, rows: {"night": _night_named(request)},
    )
    def make(self, call: TaskCall) -> HttpResponse:
        night, name, chips = (call.given[each] for each in ("night", "name", "chips"))
        ticket = tickets.make_ticket(night, name, call.attribution, chips=chips)
        messages.success(call.request, gettext("The ticket is made."))
        return redirect(page_for(night, [ticket]))

    @task(
        _("Replace the ticket"),
        HOST,
        _(
            "It gets a new code, and its guest keeps their chips. The old code stops working, and "
            "any phone that came in by it is logged out."
        ),
        takes=Takes.ONE,
        usual_reason=_("It was lost"),
        applies_to=lambda ticket: not ticket.night.is_over,
        relies_on=_times_replaced,
    )
    def replace(self, call: TaskCall) -> HttpResponse:
        (ticket,) = call.rows
        tickets.replace_ticket(ticket, ticket.replaced_codes.count(), call.attribution)
        messages.success(call.request, gettext("This is the new ticket. The old one is void."))
        return redirect(page_for(ticket.night, [ticket]))

    @task(
        _("Let the ticket through"),
        AT_THE_DOOR,
        _(
            "Look at their document first: they must be old enough, and not someone who is "
            "excluded. Their page then goes on by itself."
        ),
        takes=Takes.ONE,
        form=LetThroughForm,
        usual_reason=_("Their document was checked"),
        applies_to=lambda ticket: ticket.hold,
        otherwise=ngettext_lazy(
            "%(count)s ticket was not waiting for staff.",
            "%(count)s tickets were not waiting for staff.",
            "count",
        ),
        relies_on=_why_held,
    )
    def let_through(self, call: TaskCall) -> HttpResponse:
        (ticket,) = call.rows
        tickets.let_through(ticket, call.given["birth_date"], call.attribution)
        messages.success(call.request, gettext("The ticket waits no longer."))
        return self._to_the_list_of(ticket.night)

    @task(
        _("Remove the unused ticket"),
        HOST,
        _(
            "This cannot be undone. Its code stops working, and its name, birth date and document "
            "go. Take the guest off your own list too, or uploading it makes them a new ticket."
        ),
        usual_reason=_("No longer needed"),
        applies_to=lambda ticket: not ticket.guest_id,
        otherwise=ngettext_lazy(
            "%(count)s ticket has been used, so it stays. To remove a guest’s data, erase them "
            "in the list of players.",
            "%(count)s tickets have been used, so they stay. To remove a guest’s data, erase them "
            "in the list of players.",
            "count",
        ),
    )
    def remove(self, call: TaskCall) -> HttpResponse:
        # Without names, since a message is kept for a day in case its form is sent again.
        removed = ngettext_lazy("Removed %(count)s ticket.", "Removed %(count)s tickets.", "count")
        for ticket in tickets.remove_tickets(call.rows, call.attribution):
            call.report.done(ticket, removed)
        return self._to_the_list_of(call.rows[0].night)


def _night_named(request: HttpRequest) -> Night | None:
    return Night.objects.filter(pk=read_id(request.GET.get("night")) or 0).first()
