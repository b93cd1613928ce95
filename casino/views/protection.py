"""A player's own limits, breaks and self-exclusion. None of it needs admission."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import protection
from accounts.access import player_required
from accounts.models import Player, Presence
from cashier import limits
from cashier.days import open_day
from cashier.fields import AmountInput
from cashier.models import Limit
from cashier.templatetags.amounts import amount
from core.translation import moment_in_words
from games.access import night_of
from games.balance import balance_of
from games.collecting import what_came_back
from games.live.protocol.messages import milliseconds
from nights.guest.context import address_of, ticket_shown


class LimitsForm(forms.Form):
    purchases = AmountInput(
        label=_("Purchases in a day"), required=False, allow_zero=True, show_hidden_initial=True
    )
    losses = AmountInput(
        label=_("Losses in a day"), required=False, allow_zero=True, show_hidden_initial=True
    )

    def save(self, player: Player) -> str:
        """Say how the limits now stand, which is as true of a repeat as of the first time."""
        for kind in Limit.Kind:
            # A box left as it was drawn must not undo what another tab has set since.
            if kind in self.changed_data or self[kind].html_initial_name not in self.data:
                limits.set_limit(player.pk, kind, self.cleaned_data[kind])
        now, own = timezone.now(), Limit.objects.filter(player=player).order_by("-kind")
        if not (terms := [said for limit in own if (said := _terms(limit, now))]):
            return gettext("You have set no limits.")
        return " ".join([gettext("Your limits are saved."), *terms])


def _terms(limit: Limit, now: datetime) -> str:
    if (in_force := limit.at(now)) is None:
        return ""
    if limit.kind == Limit.Kind.LOSSES:
        words = gettext("Your limit on losses is in force: %(limit)s a day.")
    else:
        words = gettext("Your limit on purchases is in force: %(limit)s a day.")
    return f"{words % {'limit': amount(in_force)}} {_loosening(limit, now)}".strip()


def _loosening(limit: Limit | None, now: datetime) -> str:
    if not (limit and limit.loosens_at and limit.is_loosening(now)):
        return ""
    if limit.loosens_to is None:
        words = gettext("Its removal takes effect on %(moment)s.")
    else:
        words = gettext("Its rise to %(limit)s takes effect on %(moment)s.")
    return words % {
        "limit": amount(limit.loosens_to or 0),
        "moment": moment_in_words(limit.loosens_at),
    }


class BreakForm(forms.Form):
    minutes = forms.TypedChoiceField(
        label=_("How long"),
        coerce=int,
        choices=[
            (15, _("15 minutes")),
            (60, _("An hour")),
            (24 * 60, _("A day")),
            (7 * 24 * 60, _("A week")),
            (30 * 24 * 60, _("30 days")),
        ],
    )

    def save(self, player: Player) -> None:
        protection.take_a_break(player, timedelta(minutes=self.cleaned_data["minutes"]))


class SelfExclusionForm(forms.Form):
    days = forms.TypedChoiceField(
        label=_("How long"),
        coerce=int,
        choices=[
            (183, _("Six months")),
            (365, _("A year")),
            (1826, _("Five years")),
            (0, _("No end")),
        ],
    )
    understood = forms.BooleanField(label=_("I understand that I cannot undo this."))

    def save(self, player: Player) -> None:
        days = self.cleaned_data["days"]
        protection.exclude_oneself(player, timezone.localdate() + timedelta(days) if days else None)


FORMS: dict[str, Any] = {"limits": LimitsForm, "break": BreakForm, "exclusion": SelfExclusionForm}


@never_cache
@player_required
def own_limits(request: HttpRequest, player: Player) -> HttpResponse:
    now, chosen = timezone.now(), request.POST.get("form")
    ticket = ticket_shown(request)
    own = {limit.kind: limit for limit in Limit.objects.filter(player=player)}
    wanted = {kind: limit.wanted for kind, limit in own.items()}
    shown = {
        name: form(request.POST if name == chosen else None, initial=wanted)
        for name, form in FORMS.items()
        if not (player.came_by_ticket and form is LimitsForm)
    }
    if chosen in shown and shown[chosen].is_valid():
        held = balance_of(player.pk, night_of(player))
        was_outside = player.presence == Presence.OUTSIDE
        if done := shown[chosen].save(player):
            messages.success(request, done)
            return redirect(address_of(request))
        if not was_outside and (said := what_came_back(player.pk, held)):
            messages.info(request, said)
        return redirect("lobby")  # which says what has begun, until when, and how to cash out
    if ticket:  # no daily limit applies to a night's chips
        return render(request, "casino/limits.html", {"forms": shown, "here": request.path})
    balance = balance_of(player.pk)
    used = limits.used_today(player.pk, balance.held_back)
    rows = [
        {
            "field": shown["limits"][kind],
            "used": max(0, used[kind]),
            "in_force": limits.limits_on(kind, [player.pk], now).get(player.pk),
            "house": limits.house_limit(kind),
            "stacks": balance.stacks if kind == Limit.Kind.LOSSES else [],
            "loosening": _loosening(own.get(kind), now),
        }
        for kind in Limit.Kind
    ]
    afresh_at = limits.afresh_at(open_day())
    context = {"forms": shown, "rows": rows, "afresh_at": afresh_at, "here": address_of(request)}
    return render(request, "casino/limits.html", context)


@require_POST
@player_required
def carry_on(request: HttpRequest, player: Player) -> HttpResponse:
    return JsonResponse({"remind_at": milliseconds(protection.carry_on(player))})
