"""The host's pages of volunteers, and the page at which one takes their invitation up."""

from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import player_of
from accounts.login import PASSWORD_BACKEND
from core.refusals import Refusal
from core.translation import in_words
from nights.access import as_the_host, for_the_host
from nights.desk import volunteers
from nights.desk.forms import OwnTicketForm, VolunteerForm
from nights.desk.pages import draw, refusal_told
from nights.desk.totals import total_of
from nights.models import Night, Volunteer
from nights.network.addresses import phone_link

page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


@page_with_a_form
@for_the_host
def roster(request: HttpRequest, night: Night) -> HttpResponse:
    form = VolunteerForm(night, request.POST or None)
    if form.is_valid():
        name, ticket = form.cleaned_data["name"], form.cleaned_data["ticket"]
        try:
            return redirect(volunteers.invite(night, name, as_the_host(request), ticket=ticket))
        except Refusal as refusal:
            form.add_error(None, in_words(refusal))
    listed = night.volunteers.order_by("is_dismissed", "-pk")
    return draw(request, "volunteers", night, form=form, volunteers=listed)


@page_with_a_form
@for_the_host
def one(request: HttpRequest, night: Night, volunteer_id: int) -> HttpResponse:
    volunteer = get_object_or_404(night.volunteers, pk=volunteer_id)
    form = OwnTicketForm(night, request.POST or None)
    if form.is_valid():
        with refusal_told(request):
            volunteers.set_own_ticket(volunteer, form.cleaned_data["ticket"], as_the_host(request))
        return redirect(volunteer)
    is_awaited = volunteer.is_awaited and not night.is_over
    return draw(
        request,
        "volunteer",
        night,
        volunteer=volunteer,
        form=form,
        link=is_awaited and phone_link(request, reverse("desk-join", args=[volunteer.token])),
        total=volunteer.user and total_of(volunteer.user, night),
    )


@require_POST
@for_the_host
def invite_again(request: HttpRequest, night: Night, volunteer_id: int) -> HttpResponse:
    volunteer = get_object_or_404(night.volunteers, pk=volunteer_id)
    with refusal_told(request):
        volunteers.invite_again(volunteer, as_the_host(request))
    return redirect(volunteer)


@require_POST
@for_the_host
def dismiss(request: HttpRequest, night: Night, volunteer_id: int) -> HttpResponse:
    volunteer = get_object_or_404(night.volunteers, pk=volunteer_id)
    with refusal_told(request):
        volunteers.dismiss(volunteer, as_the_host(request))
        messages.success(request, _("%(name)s is no longer at the desk.") % {"name": volunteer})
    return redirect("night-volunteers", night.slug)


@page_with_a_form
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (volunteer := Volunteer.objects.filter(token=token).first()):
        return _refused(request, volunteers.no_such_invitation(), status=404)
    if volunteer.taken_by and volunteer.user == request.user:
        return redirect("desk")
    browser, player = _browser_of(request), player_of(request)
    try:
        if request.method != "POST":
            volunteers.check_invitation(volunteer, browser, player)
            return draw(request, "join", volunteer.night, volunteer=volunteer)
        user = volunteers.take_up(volunteer, browser, player)
    except Refusal as refusal:
        return _refused(request, refusal, status=403)
    logout(request)  # which frees a guest's place
    login(request, user, PASSWORD_BACKEND)
    return redirect("desk")


def _browser_of(request: HttpRequest) -> str:
    """The secret of its CSRF cookie, which it keeps until an answer that logs it in has arrived."""
    get_token(request)
    return str(request.META["CSRF_COOKIE"])


def _refused(request: HttpRequest, refusal: Refusal, status: int) -> HttpResponse:
    return render(request, "nights/desk/spent.html", {"why": in_words(refusal)}, status=status)
