"""The desk's own pages."""

from collections.abc import Iterable
from datetime import timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.refusals import Refusal
from core.translation import in_words
from games.balance import balance_of
from nights.desk import finding, new_codes, top_ups, totals
from nights.desk.access import Shift, desk_required
from nights.desk.forms import DeskTicketForm, ReplacementForm, TopUpForm, value_of
from nights.desk.pages import draw, refusal_told
from nights.desk.serving import check_may_serve, is_own
from nights.models import Ticket, TopUp
from nights.network.addresses import phone_link

GUESTS_A_PAGE, LATEST_TOP_UPS = 30, 10
JUST_NOW = timedelta(minutes=5)


@require_safe
@desk_required
def desk(request: HttpRequest, shift: Shift) -> HttpResponse:
    typed = request.GET.get("q", "").strip()[: finding.LONGEST_SEARCH]
    night, show = shift.night, request.GET.get("show")
    context = {"typed": typed, "counts": finding.count_arrivals(night.tickets.all())}
    if typed:
        tickets, show = finding.guests_called(night, typed), None
    elif show == "arrived":
        tickets = finding.tickets_of(night).exclude(guest=None).order_by("-guest")
    elif show == "awaited":
        tickets = finding.tickets_of(night).filter(guest=None)
    else:
        own = totals.top_ups_by(shift.user, night).select_related("ticket__guest__player")
        total = totals.total_of(shift.user, night)
        return draw(request, "desk", night, **context, total=total, latest=own[:LATEST_TOP_UPS])
    page = Paginator(tickets, GUESTS_A_PAGE).get_page(request.GET.get("page"))
    shared = finding.shared_names(night, page)
    return draw(request, "desk", night, **context, show=show, page=page, shared_names=shared)


@require_safe
@desk_required
def guest(request: HttpRequest, shift: Shift, ticket_id: int) -> HttpResponse:
    ticket, night, why_not = shift.ticket(ticket_id), shift.night, ""
    try:
        top_ups.check_can_top_up(ticket, shift.user)
    except Refusal as refusal:
        why_not = in_words(refusal)
    given = list(ticket.top_ups.select_related("given_by__volunteer").order_by("-pk"))
    lately = timezone.now() - JUST_NOW
    return draw(
        request,
        "guest",
        night,
        ticket=ticket,
        shared_names=finding.shared_names(night, [ticket]),
        held=ticket.guest and balance_of(ticket.guest.player_id, night.pk),
        offers=[(value_of(offer), offer) for offer in night.offers],
        why_not=why_not,
        is_own=is_own(shift.user, ticket),
        given=given,
        just_given=_latest_of_each(each for each in given if each.given_at > lately),
    )


@require_POST
@desk_required
def give(request: HttpRequest, shift: Shift, ticket_id: int) -> HttpResponse:
    ticket, form = shift.ticket(ticket_id), TopUpForm(request.POST)
    if form.is_valid():
        with refusal_told(request):
            _tell_of(request, top_ups.give_top_up(ticket, **form.cleaned_data, user=shift.user))
    else:
        messages.error(request, str(next(iter(form.errors.values()))[0]))
    return redirect("desk-guest", ticket.pk)


@require_POST
@desk_required
def undo(request: HttpRequest, shift: Shift, top_up_id: int) -> HttpResponse:
    top_up = get_object_or_404(TopUp, pk=top_up_id, ticket__night=shift.night)
    with refusal_told(request):
        if top_ups.undo_top_up(top_up, shift.user):
            _tell_of(request, top_up)
        else:
            messages.info(request, _("That top-up had been undone already."))
    return redirect("desk-guest", top_up.ticket_id)


@require_http_methods(["GET", "HEAD", "POST"])
@desk_required
def make_ticket(request: HttpRequest, shift: Shift) -> HttpResponse:
    initial = {"name": request.GET.get("name", "")}
    form = DeskTicketForm(shift.night, request.POST or None, initial=initial)
    if form.is_valid():
        try:
            ticket = new_codes.make_ticket(shift.night, form.cleaned_data["name"], shift.user)
            messages.success(request, _("Ticket %(number)s is ready.") % {"number": ticket.pk})
            return _to_the_code(ticket, new_codes.pass_to_see(ticket, shift.user))
        except Refusal as refusal:
            form.add_error(None, in_words(refusal))
    return draw(request, "make_ticket", shift.night, form=form)


@require_http_methods(["GET", "HEAD", "POST"])
@desk_required
def replace_ticket(request: HttpRequest, shift: Shift, ticket_id: int) -> HttpResponse:
    ticket, form = shift.ticket(ticket_id), ReplacementForm(request.POST)
    with refusal_told(request):
        check_may_serve(shift.user, ticket)
        if not form.is_valid():
            form = ReplacementForm(initial={"seen": ticket.replaced_codes.count()})
            shared = finding.shared_names(shift.night, [ticket])
            return draw(
                request, "replace", shift.night, ticket=ticket, form=form, shared_names=shared
            )
        if right := new_codes.replace_ticket(ticket, form.cleaned_data["seen"], shift.user):
            done = _("Ticket %(number)s is replaced, and its old code no longer works.")
            messages.success(request, done % {"number": ticket.pk})
            return _to_the_code(ticket, right)
        messages.warning(request, _("This ticket has just been replaced, so nothing was done."))
    return redirect("desk-guest", ticket.pk)


@require_safe
@desk_required
def code(request: HttpRequest, shift: Shift, ticket_id: int) -> HttpResponse:
    ticket = shift.ticket(ticket_id)
    if not new_codes.may_see(ticket, shift.user, request.GET.get("pass", "")):
        return redirect("desk-guest", ticket.pk)
    return draw(request, "code", shift.night, ticket=ticket, link=phone_link(request, ticket.path))


def _latest_of_each(latest_first: Iterable[TopUp]) -> list[TopUp]:
    """One for each giver, so that nobody's own hides another's."""
    found: dict[int, TopUp] = {}
    for top_up in latest_first:
        if not top_up.undone_at:
            found.setdefault(top_up.given_by_id, top_up)
    return list(found.values())


def _to_the_code(ticket: Ticket, right: str) -> HttpResponse:
    return redirect(reverse("desk-code", args=[ticket.pk], query={"pass": right}))


def _tell_of(request: HttpRequest, top_up: TopUp) -> None:
    """As a message, so that the next page tells it if this answer is lost."""
    context = {"top_up": top_up, "night": top_up.ticket.night}
    level = messages.INFO if top_up.undone_at else messages.SUCCESS
    messages.add_message(request, level, render_to_string("nights/desk/_receipt.html", context))
