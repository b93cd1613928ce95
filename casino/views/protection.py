"""A player's own limits, breaks and self-exclusion. None of it needs admission."""

from datetime import timedelta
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
from accounts.models import Player
from cashier import limits
from cashier.days import open_day
from cashier.fields import AmountInput
from cashier.ledger import accounts_of, read_accounts
from cashier.models import Limit
from games.live.messages import milliseconds


class LimitsForm(forms.Form):
    purchases = AmountInput(label=_("Purchases in a day"), required=False, allow_zero=True)
    losses = AmountInput(label=_("Losses in a day"), required=False, allow_zero=True)

    def save(self, player: Player) -> str:
        for kind in Limit.Kind:
            limits.set_limit(player.pk, kind, self.cleaned_data[kind])
        return gettext("Your limits are saved.")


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
    own = {limit.kind: limit for limit in Limit.objects.filter(player=player)}
    wanted = {kind: limit.wanted for kind, limit in own.items()}
    shown = {
        name: form(request.POST if name == chosen else None, initial=wanted)
        for name, form in FORMS.items()
    }
    if chosen in shown and shown[chosen].is_valid():
        if done := shown[chosen].save(player):
            messages.success(request, done)
        return redirect("limits" if done else "lobby")
    day = open_day()
    accounts = read_accounts(accounts_of(player.pk)).values()
    lost = sum(account.lost_on(day) for account in accounts)
    used = {Limit.Kind.PURCHASES: limits.spent_on(day, player.pk), Limit.Kind.LOSSES: max(0, lost)}
    rows = [
        {
            "field": shown["limits"][kind],
            "used": used[kind],
            "in_force": limits.limits_on(kind, [player.pk], now).get(player.pk),
            "house": limits.house_limit(kind),
            "loosening": own[kind] if kind in own and own[kind].is_loosening(now) else None,
        }
        for kind in Limit.Kind
    ]
    return render(request, "casino/limits.html", {"forms": shown, "rows": rows})


@require_POST
@player_required
def carry_on(request: HttpRequest, player: Player) -> HttpResponse:
    return JsonResponse({"remind_at": milliseconds(protection.carry_on(player))})
