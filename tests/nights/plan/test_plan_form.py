"""The page that makes or changes a night, sent as a browser would send it."""

import re
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from accounts.models import StaffAction
from nights import course
from nights.models import Night, TopUpOffer
from nights.planning.tables import apply_night_table, party_floor, written_tables
from tests.support import nights
from tests.support.back_office import member_of
from tests.support.forms import errors_on, form_on, opened, told

ADD = "/admin/nights/night/add/"
CLASH = "Someone else has changed this"
EVERYTHING = {
    "name": "Fête d’été",
    "opens_at": "2031-07-05T20:30",
    "end-by": "time",
    "end-at": "2031-07-06T01:00",
    "door": "open",
    "starting_chips": "1.000,50",
    "rank_by": "chips",
    "top_ups-label": ["Small", "", "Large"],
    "top_ups-chips": ["250", "", "600"],
    "top_ups-donation": ["", "", "10"],
    "currency": "£",
    "prizes": "Dinner\r\n\r\n A cactus\t",
    "raffle_prizes": "Hamper",
    "chips_per_ticket": "100",
    "season": "Club Été 2031!",
    "accent": "#2a6cc9",
    "wifi_name": "Village hall ",
    "wifi_password": " a;b",
}


def plan_of(staff, night):
    return opened(staff, f"/admin/nights/night/{night.pk}/change/")


def new_table(number, kind, **parts):
    return {f"new-{number}-{part}": value for part, value in {"kind": kind, **parts}.items()}


def tables_of(night):
    return {table["slug"]: table for table in written_tables(night)}


def at(*moment):
    return datetime(*moment, tzinfo=timezone.get_current_timezone())


def test_a_name_is_enough_and_a_double_tap_makes_one_night(staff):
    form = opened(staff, ADD)
    answers = [form.send(name="Spring Night") for _ in range(2)]
    assert {answer.url for answer in answers} == {"/nights/spring-night/host/"}
    night = Night.objects.get()
    assert (night.minutes, night.starting_chips, night.door) == (180, 500_00, "tickets")
    assert tables_of(night) == tables_of(nights.planned("other"))
    assert opened(staff, ADD).send(name="Spring night").url == "/nights/spring-night-2/host/"


def test_every_setting_is_saved_and_shown_again(staff):
    told(opened(staff, ADD).send(**EVERYTHING))
    night = Night.objects.get(slug="fete-dete")
    assert (night.opens_at, night.ends_at) == (at(2031, 7, 5, 20, 30), at(2031, 7, 6, 1))
    assert (night.minutes, night.door, night.rank_by) == (None, "open", "chips")
    assert night.offers == [TopUpOffer("Small", 250_00), TopUpOffer("Large", 600_00, 10_00)]
    assert (night.prizes, night.raffle_prizes) == (["Dinner", "A cactus"], ["Hamper"])
    assert (night.starting_chips, night.chips_per_ticket) == (1000_50, 100_00)
    assert (night.season, night.accent, night.currency) == ("club-ete-2031", "#2a6cc9", "£")
    assert (night.wifi_name, night.wifi_password) == ("Village hall ", " a;b")

    recorded = StaffAction.objects.count()
    assert "nothing was saved" in told(plan_of(staff, night).send())[0]
    assert StaffAction.objects.count() == recorded
    assert '<option value="club-ete-2031">' in staff.get(ADD).text


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"name": " \t"}, "name", "required"),
        ({"opens_at": "0001-01-01T00:00"}, "opens_at", "That year"),
        ({"end-at": "2031-07-05T20:30"}, "end", "must end after it opens"),
        ({"end-at": ""}, "end", "Give the date"),
        ({"end-by": "length", "end-hours": "169"}, "end", "seven days"),
        ({"top_ups-chips": ["250", "", "lots"]}, "top_ups", "Top-up 2, “Chips”"),
        ({"prizes": "A\r\n" + "x" * 81}, "prizes", "Prize 2"),
        ({"season": "Сезон"}, "season", "needs a–z"),
        ({"wifi_name": ""}, "wifi_name", "needs the name"),
        ({"table-blackjack-min_stake": "200"}, "table-blackjack-min_stake", "“Largest stake”"),
        (new_table(4, "roulette:french", min_stake="0.15"), "new-4-min_stake", "multiples of"),
    ],
)
def test_an_error_stands_by_its_field_and_nothing_typed_is_lost(staff, typed, field, cause):
    page = opened(staff, ADD).send(**EVERYTHING | typed)
    assert list(page.context["form"].errors) == [field]
    assert cause in errors_on(page)
    assert not Night.objects.exists()
    shown = form_on(page).fields
    for name, value in (EVERYTHING | typed).items():
        assert shown[name] == ([value[0], value[2]] if isinstance(value, list) else [value])


def test_tables_are_added_changed_and_closed(staff):
    typed = {"name": "Gala", "table-fruit-open": None, "table-roulette-kind": "roulette:french"}
    typed |= new_table(0, "blackjack:classic", max_stake="20", overflow="on")
    told(opened(staff, ADD).send(**typed))
    tables = tables_of(night := Night.objects.get())
    usual = {table["slug"]: table["name"] for table in party_floor() if table["slug"] != "fruit"}
    assert {slug: table["name"] for slug, table in tables.items()} == usual | {
        "roulette": "French roulette",
        "blackjack": "Classic blackjack",
        "blackjack-2": "Classic blackjack 2",
    }
    assert tables["roulette"]["rules"] == "french"
    assert (tables["blackjack-2"]["max_stake"], tables["blackjack-2"]["overflow"]) == (
        "20.00",
        True,
    )

    typed = {"table-roulette-open": None, "table-blackjack-overflow": None}
    typed |= new_table(0, "slots:", name="Lucky", min_stake="5", overflow="on")
    assert "saved 3 changes" in told(plan_of(staff, night).send(**typed))[0]
    tables = tables_of(night)
    assert (tables["roulette"]["open"], tables["slots"]["name"]) == (False, "Lucky")
    assert [slug for slug, table in tables.items() if "overflow" in table] == ["blackjack-2"]


def test_a_game_with_one_rule_set_goes_by_its_plain_name(staff):
    form = opened(staff, ADD)
    assert (form["table-craps-name"], form["table-baccarat-name"]) == ("", "")
    told(form.send(name="Gala", **new_table(0, "craps:standard", max_stake="20")))
    added = tables_of(Night.objects.get())["craps-2"]
    assert (added["name"], added["rules"], added["max_stake"]) == ("Craps 2", "standard", "20.00")


def test_a_new_night_without_any_table_is_refused(staff):
    closed = {f"table-{table['slug']}-open": None for table in party_floor()}
    assert "at least one table" in errors_on(opened(staff, ADD).send(name="Gala", **closed))


def test_saving_in_another_language_renames_no_table(staff):
    night = nights.planned(tables=[party_floor()[0] | {"name": "House roulette"}])
    staff.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    form = plan_of(staff, night)
    assert form["table-roulette-name"] not in {"", "House roulette"}
    told(form.send(starting_chips="20"))
    assert night.tables.get().name == "House roulette"


def test_a_form_left_open_keeps_what_changed_meanwhile(staff):
    night = nights.planned(minutes=60)
    mine, theirs = plan_of(staff, night), plan_of(member_of("manager"), night)
    top_up = {"top_ups-label": "Small", "top_ups-chips": "5"}
    told(theirs.send(prizes="Wine", **top_up, **{"table-blackjack-open": None}))
    apply_night_table(night, party_floor()[0] | {"slug": "late"})
    course.open_night(night, nights.HOST)
    course.move_the_end(night, end := timezone.now() + timedelta(hours=5), nights.HOST)

    said = " ".join(told(mine.send(name="Renamed")))
    assert "saved 1 change" in said
    assert "4 changes that someone else made meanwhile were kept" in said
    night.refresh_from_db()
    assert (night.name, night.prizes, night.ends_at) == ("Renamed", ["Wine"], end)
    assert night.offers == [TopUpOffer("Small", 5_00)]
    assert [slug for slug, each in tables_of(night).items() if not each["open"]] == ["blackjack"]


def test_a_clash_is_saved_only_when_it_is_sent_again(staff):
    form = plan_of(staff, night := nights.opened(minutes=60))
    course.move_the_end(night, None, nights.HOST)
    page = form.send(**{"end-hours": "2"})
    assert CLASH in errors_on(page)
    assert Night.objects.get().ends_at is None
    told(form_on(page).send())
    assert Night.objects.get().ends_at == night.opened_at + timedelta(hours=2)


def test_an_end_that_was_moved_can_go_back_to_its_length(staff):
    night = nights.opened(minutes=60)
    course.move_the_end(night, timezone.now() + timedelta(hours=5), nights.HOST)
    past = {"end-at": "2001-01-01T20:00"}
    assert "has passed" in plan_of(staff, night).send(**past).context["form"].errors["end"][0]
    told(plan_of(staff, night).send(**{"end-by": "length", "end-hours": "1"}))
    assert Night.objects.get().ends_at == night.opened_at + timedelta(hours=1)


def test_the_hour_that_comes_twice_can_be_its_end(staff, settings):
    settings.TIME_ZONE = "Europe/Madrid"
    told(opened(staff, ADD).send(name="Late", **{"end-by": "time", "end-at": "2031-10-26T02:30"}))
    assert plan_of(staff, Night.objects.get())["end-at"] == "2031-10-26T02:30"


def test_a_night_that_is_over_is_only_read(staff):
    form = plan_of(staff, night := nights.opened())
    nights.ended(night)
    page = form.send(name="Renamed")
    assert "Spring night is over." in errors_on(page)
    assert Night.objects.get().name == "Spring night"
    assert re.search(r'<fieldset class="plan-parts" disabled', page.text)
    assert "plan-save" not in page.text


@pytest.mark.parametrize(
    ("chips", "typed", "amounts"),
    [
        ("500", {}, ["1.00", "2.00", "40.00", "200.00"]),
        ("10000", {}, ["10.00", "20.00", "400.00", "2000.00"]),
        ("500", {"big_blind": "5", "max_buy_in": "80"}, ["2.50", "5.00", "80.00", "80.00"]),
    ],
)
def test_a_poker_table_suits_the_starting_chips(staff, chips, typed, amounts):
    poker = new_table(0, "holdem:no-limit", overflow="on", **typed)
    told(opened(staff, ADD).send(name="Spring", starting_chips=chips, **poker))
    table = tables_of(Night.objects.get())["holdem"]
    parts = ("small_blind", "big_blind", "min_buy_in", "max_buy_in")
    assert ([table[part] for part in parts], table["overflow"]) == (amounts, True)


def test_blinds_are_changed_in_the_plan_and_refused_at_their_field(staff):
    told(opened(staff, ADD).send(name="Spring", **new_table(0, "holdem:no-limit")))
    night = Night.objects.get()
    assert "nothing was saved" in told(plan_of(staff, night).send())[0]
    refused = plan_of(staff, night).send(**{"table-holdem-small_blind": "3"})
    assert refused.context["form"].errors == {
        "table-holdem-small_blind": ["“Small blind” is more than “Big blind”."]
    }
    told(plan_of(staff, night).send(**{"table-holdem-big_blind": "3"}))
    assert tables_of(night)["holdem"]["big_blind"] == "3.00"
