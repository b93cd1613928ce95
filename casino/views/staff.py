"""The staff's pages outside the admin."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts.login import PASSWORD_BACKEND
from accounts.refusals import Refusal
from accounts.wording import in_words
from cashier.commission import price_warning
from cashier.days import open_day
from cashier.earnings import earnings_on
from casino.first_staff import FirstStaffForm, create_first_staff, is_setup_path
from casino.report import chosen_day

DAYS_LISTED = 7


@never_cache
@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_path(request.path):
        return render(request, "casino/setup_spent.html", status=404)
    form = FirstStaffForm(request.POST or None)
    if form.is_valid() and (user := create_first_staff(form)):
        login(request, user, PASSWORD_BACKEND)
        messages.success(request, _("Your staff account is ready, and the casino is open."))
        return redirect("lobby")
    return render(request, "casino/setup.html", {"form": form})


@require_safe
@never_cache
@staff_member_required
def earnings(request: HttpRequest) -> HttpResponse:
    today = open_day()
    try:
        day = chosen_day(request.GET.get("date"))
    except Refusal as refusal:
        messages.error(request, in_words(refusal))
        day = today
    days = [earnings_on(day - timedelta(days=back)) for back in range(DAYS_LISTED)]
    context = {"day": days[0], "days": days, "open_day": today, "warning": price_warning(today)}
    return render(request, "casino/earnings.html", context)
