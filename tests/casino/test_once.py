"""The mechanism that does a form once, on a view that counts its runs in the database."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib import messages
from django.contrib.auth.models import Group
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template import Context, Template
from django.test import Client
from django.urls import include, path
from django.utils.html import conditional_escape, format_html

from accounts.audit_trail import Attribution
from accounts.login import PASSWORD_BACKEND
from accounts.models import User
from casino.actions.erasing import erase
from casino.models import Receipt
from casino.once import forget_old_receipts
from tests.support.house import joined


def work(request):
    made = Group.objects.create(name=f"run {runs() + 1}")
    if request.POST.get("then") == "fail":
        raise RuntimeError
    if request.POST.get("then") == "ask":
        return HttpResponse("Are you sure?")
    messages.success(request, format_html("<b>{}</b>", made.name))
    messages.warning(request, request.POST.get("name", "<i>"))
    return redirect(f"/said/?{made.name[-1]}")


def said(request):
    shown = [[each.level_tag, conditional_escape(each.message)] for each in request._messages]
    return JsonResponse(shown, safe=False)


urlpatterns = [path("work/", work), path("said/", said), path("", include("casino.urls"))]
pytestmark = pytest.mark.urls(__name__)

FIRST_ANSWER = ("/said/?1", [["success", "<b>run 1</b>"], ["warning", "&lt;i&gt;"]])


def runs():
    return Group.objects.filter(name__startswith="run ").count()


def send(client, **form):
    location = client.post("/work/", {"once": "k", **form}).url
    return location, client.get(location).json()


def test_a_repeat_is_not_done_and_gets_the_first_answer(staff):
    assert [send(staff), send(staff), send(staff)] == [FIRST_ANSWER] * 3
    assert runs() == 1


def test_a_double_tap_is_told_once(staff):
    staff.post("/work/", {"once": "k"})  # its cookie arrives, but its page is never fetched
    assert send(staff) == FIRST_ANSWER


def lose_the_answer(client):
    before = deepcopy(client.cookies)
    client.post("/work/", {"once": "k"})
    client.cookies = before


def test_an_answer_that_was_lost_is_told_once_by_the_next_page(staff):
    lose_the_answer(staff)
    lead, *answer = staff.get("/said/").json()
    assert "may not have reached you" in lead[1]
    assert (answer, staff.get("/said/").json()) == (FIRST_ANSWER[1], [])


def test_an_answer_that_came_at_the_second_try_is_not_told_again(staff):
    lose_the_answer(staff)
    assert (send(staff), staff.get("/said/").json()) == (FIRST_ANSWER, [])


def test_a_form_with_another_key_or_other_words_or_none_is_a_new_one(staff):
    for form in [{}, {"once": "other"}, {"name": "corrected"}, {"once": ""}, {"once": ""}]:
        send(staff, **form)
    assert runs() == 5


def test_one_persons_key_is_nothing_to_another(staff):
    other = Client()
    other.force_login(User.objects.create_user("other"), PASSWORD_BACKEND)
    assert [send(each)[0] for each in (staff, other)] == ["/said/?1", "/said/?2"]


def test_a_visitor_leaves_no_receipt(house, client):
    send(client)
    assert not Receipt.objects.exists()


def test_a_page_is_not_kept_as_an_answer(staff):
    assert staff.post("/work/", {"once": "k", "then": "ask"}).text == "Are you sure?"
    assert (runs(), Receipt.objects.count()) == (1, 0)


def test_a_failure_leaves_nothing_half_done(staff):
    with pytest.raises(RuntimeError):
        send(staff, then="fail")
    assert (runs(), Receipt.objects.count()) == (0, 0)


def test_a_forged_form_is_refused_before_it_is_looked_up(staff):
    send(staff)
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = staff.cookies
    assert strict.post("/work/", {"once": "k"}).status_code == 403


def test_receipts_are_kept_for_a_day(staff, clock):
    send(staff)
    for hours, left in [(23, 1), (2, 0)]:
        clock.shift(timedelta(hours=hours))
        forget_old_receipts()
        assert Receipt.objects.count() == left


def test_erasing_takes_a_name_out_of_the_receipts_and_a_repeat_still_does_nothing(staff):
    player = joined("Montse")
    send(staff, name="Montse")
    erase(player, Attribution(User.objects.get(username="manager"), "She asked"))
    assert "Montse" not in str(Receipt.objects.values())
    assert (send(staff, name="Montse"), runs()) == (("/said/?1", []), 1)


def test_each_form_that_is_drawn_has_a_key_of_its_own():
    drawn = Template("{% load once %}{% once %}{% once %}").render(Context())
    assert len(set(re.findall(r'name="once" value="([\w-]{16,})"', drawn))) == 2
