"""The host's buttons: each is done once, is in the audit trail, and says what really happened."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from accounts.models import StaffAction
from nights import course
from nights.host.ends import end_at
from nights.models import Hosting, NightProjector, Raffle, Ticket
from tests.support.back_office import member_of
from tests.support.forms import errors_on, told
from tests.support.host_page import HostPage
from tests.support.nights import HOST, arrived, ended, opened, planned


@pytest.fixture
def host(house):
    return member_of("manager")


def trail():
    by_the_host = StaffAction.objects.filter(staff__username="manager-staff").order_by("pk")
    return list(by_the_host.values_list("action", flat=True))


def end_of(night):
    night.refresh_from_db()
    return night.ends_at


@pytest.mark.parametrize(
    ("make", "step", "action", "second"),
    [
        (planned, "open", "Opened a night", "It had been opened already."),
        (opened, "last_orders", "Called a night's last orders", "have been called already."),
    ],
)
def test_a_change_of_stage_is_asked_about_and_done_once(host, make, step, action, second):
    night = make()
    one, other = (HostPage(host, night, f"do/{step}/").form(step) for _ in range(2))
    assert trail() == []
    assert told(one.send()) == told(one.send())
    (answer,) = told(other.send())
    assert answer.endswith(second)
    assert trail() == [action]
    assert host.get(one.action).url == "/nights/spring/host/"


def test_a_refusal_is_told(host):
    form = HostPage(host, planned(), "do/open/").form("open")
    opened("winter")
    assert told(form.send()) == ["Winter night is still on, and only one night can be."]


def test_a_nudge_moves_the_end_once_however_it_is_repeated(host):
    night = opened(minutes=60)
    before = night.ends_at
    tap, stale = (HostPage(host, night).form("nudge", minutes="15") for _ in range(2))
    told(tap.send()), told(tap.send())
    (answer,) = told(stale.send())
    assert answer.startswith("The end had been moved meanwhile")
    assert end_of(night) == before + timedelta(minutes=15)
    told(HostPage(host, night).form("nudge", minutes="-5").send())
    assert end_of(night) == before + timedelta(minutes=10)
    assert trail() == ["Moved a night's end"] * 2


def test_the_end_can_be_taken_away_and_given_again(host):
    night = opened(minutes=60)
    one, other = (HostPage(host, night).form("no_end") for _ in range(2))
    told(one.send())
    assert told(other.send())[0].startswith("Nothing has changed.")
    assert end_of(night) is None
    told(HostPage(host, night).form("nudge", minutes="30").send())
    assert abs(end_of(night) - timezone.now() - timedelta(minutes=30)) < timedelta(seconds=30)


def test_a_nudge_never_ends_the_night(host):
    night = opened(minutes=10)
    before = night.ends_at
    (answer,) = told(HostPage(host, night).form("nudge", minutes="-15").send())
    assert (answer.startswith("That time has passed"), end_of(night)) == (True, before)


def test_a_typed_end_stays_in_its_field_until_it_is_right(host):
    night = opened(minutes=60)
    form, now = HostPage(host, night).form("end_at"), timezone.localtime()
    past, later = (f"{now + timedelta(hours=hours):%H:%M}" for hours in (-1, 3))
    refused = form.send(time=past)
    assert "That time has passed" in errors_on(refused)
    assert f'value="{past}"' in refused.text
    assert "valid time" in errors_on(form.send(time="25:00"))
    assert told(form.send(time=later)) == [f"Last orders come at {later}."]
    ended(night)
    assert told(form.send(time=past)) == ["Spring night is over."]


@pytest.mark.parametrize(
    ("typed", "present", "meant"),
    [
        (time(23, 30), None, (20, 23, 30)),
        (time(0, 30), (20, 23, 0), (21, 0, 30)),
        (time(21, 0), (20, 23, 0), (20, 21, 0)),  # passed, and so to be refused
        (time(12, 0), None, (21, 12, 0)),
        (time(1, 0), (23, 23, 0), (24, 1, 0)),
    ],
)
def test_a_time_of_day_at_ten_in_the_evening(clock, typed, present, meant):
    clock.move_to(datetime(2027, 3, 20, 22, tzinfo=UTC))
    with timezone.override(UTC):
        end = end_at(typed, present and datetime(2027, 3, *present, tzinfo=UTC))
    assert end == datetime(2027, 3, *meant, tzinfo=UTC)


def test_a_stale_page_does_not_take_down_a_newer_announcement(host, clock):
    night = opened()
    told(HostPage(host, night).form("announce").send(words="<b>Cake</b>"))
    stale = HostPage(host, night)
    assert "<q>&lt;b&gt;Cake&lt;/b&gt;</q>" in stale.html
    assert "at most 140" in errors_on(stale.form("announce").send(words="x" * 141))
    clock.move_to(timezone.now() + timedelta(seconds=1))
    told(stale.form("announce").send(words="Tea"))
    assert "it stays" in told(stale.form("take_down").send())[0]
    assert Hosting.current().announcement == "Tea"
    told(HostPage(host, night).form("take_down").send())
    assert told(stale.form("take_down").send(once="another")) == [
        "There is no announcement to take down."
    ]
    assert trail() == ["Made an announcement"] * 2 + ["Took the announcement down"]


def test_the_projectors_link_is_made_once_and_revoked_by_its_token(host):
    night = planned()
    one, other = (HostPage(host, night).form("make_link") for _ in range(2))
    told(one.send())
    assert told(other.send()) == ["The projector has a link already."]
    first = NightProjector.objects.get()
    assert first.get_absolute_url() in HostPage(host, night).links
    one, stale = (HostPage(host, night, "do/revoke_link/").form("revoke_link") for _ in range(2))
    told(one.send())
    told(HostPage(host, night).form("make_link").send())
    assert told(stale.send()) == ["That link had been revoked already."]
    assert NightProjector.objects.get().token != first.token
    assert len(trail()) == 3


def test_the_raffle_shows_one_winner_at_each_tap_and_none_early(host):
    night = opened(raffle_prizes=["Ham", "Cheese", "Cactus"], chips_per_ticket=100_00)
    arrived(night, "Anabel"), arrived(night, "Bonifaci")
    assert HostPage(host, night).forms("draw") == []
    page, stale = HostPage(host, ended(night)), HostPage(host, night)
    assert "Raffle tickets 12 Anabel ×6 Bonifaci ×6" in page.text
    assert "one line" in errors_on(page.form("draw").send(seed="a\tb"))
    told(page.form("draw").send(seed="42"))
    assert "that draw stands" in told(stale.form("draw").send(seed="7"))[0]
    raffle = Raffle.objects.get()
    first, second = (Ticket.objects.get(pk=pk).nickname for pk in raffle.winners)

    page, stale = HostPage(host, night), HostPage(host, night)
    assert (raffle.seed, page.next) == ("42", "Reveal who wins: Ham")
    assert [each for each in (first, second, raffle.secret) if each in page.html] == []
    tap = page.form("reveal")
    told(tap.send()), told(tap.send())
    assert told(stale.form("reveal").send()) == ["That winner had been revealed already."]
    page = HostPage(host, night)
    assert (f"Ham {first} {first} Exemple" in page.text, second in page.html) == (True, False)

    told(page.form("reveal").send())
    page = HostPage(host, night)
    assert f"Cheese {second} {second} Exemple Cactus Nobody was left" in page.text
    assert page.next == "Print the results"
    assert trail() == ["Drew a raffle"] + ["Revealed a raffle’s winner"] * 2


def test_keeping_the_page_current_uses_up_no_message(host):
    night = planned()
    HostPage(host, night).form("make_link").send()
    course.open_night(night, HOST)
    HostPage(host, night, "live/")
    assert "link is ready" in HostPage(host, night).text
