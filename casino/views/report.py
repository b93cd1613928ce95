"""The end-of-day report, its downloads, and the button that closes the day."""

from django import forms
from django.contrib import messages
from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.audit_trail import Attribution
from accounts.models import User
from cashier.commission import price_warning
from cashier.days import Calendar, open_day
from cashier.templatetags.amounts import amount
from casino.actions.closing import (
    Asked,
    close_early_in_the_books,
    close_ended_days,
    write_earnings_file,
)
from casino.languages import for_programs
from casino.report.charts import chart_of_days, chart_of_hours, is_by_week
from casino.report.downloads import as_csv, as_xlsx
from casino.report.figures import report_on
from casino.report.period import LONGEST_RANGE, Period, chosen_period
from casino.report.wrong_date import date_warning
from core.refusals import Refusal
from core.translation import in_words

DOWNLOADS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
CORRECTIONS_SHOWN = 5  # so that the page prints on one sheet

may_read = permission_required("cashier.view_closedday", raise_exception=True)


class CloseDayForm(forms.Form):
    # By its date, so that a second click or a stale page cannot close the next day too.
    date = forms.DateField(widget=forms.HiddenInput, input_formats=["%Y-%m-%d"])
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=200)
    date_is_right = forms.BooleanField(required=False)


@require_safe
@never_cache
@staff_member_required
@may_read
def earnings(request: HttpRequest) -> HttpResponse:
    close_ended_days()
    try:
        return _page(request, _period(request))
    except Refusal as refusal:
        messages.error(request, in_words(refusal))
        return _page(request, Period.ending(open_day()))


@require_safe
@never_cache
@staff_member_required
@may_read
@for_programs()
def download(request: HttpRequest, kind: str) -> HttpResponse:
    close_ended_days()
    try:
        period = _period(request)
    except Refusal as refusal:
        return HttpResponse(in_words(refusal), "text/plain; charset=utf-8", status=400)
    write, content_type = DOWNLOADS[kind]
    name = f"earnings-{'-to-'.join(map(str, sorted(set(period))))}.{kind}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(write(report_on(period)), content_type, headers=headers)


@require_POST
@staff_member_required
@permission_required("cashier.close_day", raise_exception=True)
def close_day(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if not (form := CloseDayForm(request.POST)).is_valid():
        messages.error(
            request, gettext("The day was not closed: that needs its date and a reason.")
        )
        return redirect("earnings")
    day = form.cleaned_data["date"]
    attribution = Attribution(request.user, form.cleaned_data["reason"])
    is_sure = form.cleaned_data["date_is_right"]
    try:
        asked = Asked.BY_STAFF_SURE_OF_THE_DATE if is_sure else Asked.BY_STAFF
        closed = close_early_in_the_books(day, attribution, asked)
    except Refusal as refusal:
        messages.error(request, in_words(refusal))
        return redirect("earnings")
    transaction.on_commit(write_earnings_file)
    if closed:
        words = gettext(
            "The day is closed: %(day)s earned %(total)s. What follows belongs to the next."
        )
        messages.success(request, words % {"day": date_format(day), "total": amount(closed.total)})
    else:
        words = gettext("%(day)s was already closed, so nothing changed.")
        messages.warning(request, words % {"day": date_format(day)})
    return redirect(f"{reverse('earnings')}?{Period.ending(day).query}")


def _period(request: HttpRequest) -> Period:
    return chosen_period(*(request.GET.get(name) for name in ("date", "from", "to")))


def _page(request: HttpRequest, period: Period) -> HttpResponse:
    report, calendar = report_on(period), Calendar.read()
    today = calendar.open_day
    can_be_closed = report.is_provisional and report.day and period.last <= calendar.clock_day
    context = {
        "report": report,
        "by_day": chart_of_days(report.recent_days),
        "is_by_week": is_by_week(report.days),
        "by_hour": chart_of_hours(report.hours),
        "corrections": report.corrections[:CORRECTIONS_SHOWN],
        "warning": price_warning(today) if report.is_provisional else None,
        "date_warning": date_warning(),
        "doubts_the_clock": calendar.doubts_the_clock,
        "books_day": calendar.books_day,
        "close_form": CloseDayForm(initial={"date": str(period.last)}) if can_be_closed else None,
        "open_day": today,
        "longest_range": LONGEST_RANGE,
        "later": period.after(today),
        "shortcuts": {
            gettext("Open day"): Period.ending(today),
            gettext("7 days"): Period.ending(today, 7),
            gettext("30 days"): Period.ending(today, 30),
        },
    }
    return render(request, "casino/report/page.html", context)
