"""The host's page, what keeps it current, and its buttons."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from core.refusals import Refusal
from core.translation import in_words
from nights.access import as_the_host, for_the_host
from nights.host.overview import NightOverview
from nights.host.steps import STEPS, HostStep
from nights.models import Night


@require_safe
@for_the_host
def hub(request: HttpRequest, night: Night) -> HttpResponse:
    return _draw(request, night, "hub.html")


@require_safe
@for_the_host
def live(request: HttpRequest, night: Night) -> HttpResponse:
    """The same without the page around it, and so without using up any message."""
    return _draw(request, night, "_live.html")


@require_http_methods(["GET", "HEAD", "POST"])
@for_the_host
def step(request: HttpRequest, night: Night, name: str) -> HttpResponse:
    if not (kind := STEPS.get(name)):
        raise Http404
    if request.method != "POST":
        if kind.asks_first and kind.suits(night):
            return _draw(request, night, f"ask_{name}.html")
        return redirect("night-host", night.slug)
    form = kind(night, request.POST)
    if form.is_valid():
        _take(request, form)
    if form.errors and form.visible_fields() and kind.suits(night):
        return _draw(request, night, "hub.html", {name: form})
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect(reverse("night-host", args=[night.slug], fragment=kind.anchor or None))


def _take(request: HttpRequest, form: HostStep) -> None:
    try:
        messages.add_message(request, *form.take(as_the_host(request)))
    except Refusal as refusal:
        form.add_error(next((each.name for each in form.visible_fields()), None), in_words(refusal))


def _draw(
    request: HttpRequest, night: Night, template: str, refused: dict[str, HostStep] | None = None
) -> HttpResponse:
    forms = {name: kind(night) for name, kind in STEPS.items()} | (refused or {})
    context = {"night": night, "overview": NightOverview(request, night), "forms": forms}
    return render(request, f"nights/host/{template}", context)
