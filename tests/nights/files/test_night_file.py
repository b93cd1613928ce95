"""`casino import night` and `casino export night`."""

import tomllib
from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import StaffAction
from casino.files.toml_lines import KeyLines
from games.models import Table
from nights import course
from nights.models import Night, Overflow, TopUpOffer
from nights.planning.tables import party_floor
from tests.support.files import exported, imported, sample
from tests.support.nights import HOST, ended, opened, planned

pytestmark = pytest.mark.usefixtures("house")

FILE = sample("night.toml").decode()
BARE = '[night]\nslug = "spring"\n'


def file_of(slug="spring"):
    return exported("night", "--night", slug)


def test_the_sample_plans_a_night_with_its_tables():
    assert "Would plan Spring Casino Night" in imported("night", FILE, "--dry-run").out
    assert (Night.objects.count(), StaffAction.objects.count()) == (0, 0)
    done = imported("night", FILE)
    assert done.out == "Planned Spring Casino Night (spring), with these tables: wheel, cards.\n"
    night = Night.objects.get()
    assert (night.minutes, night.starting_chips, night.chips_per_ticket) == (150, 500_00, 100_00)
    assert night.offers == [TopUpOffer("Small", 250_00, 5_00), TopUpOffer("Large", 600_00, 10_00)]
    assert Overflow.objects.get().table.slug == "spring-cards"
    assert "change-me" not in str(list(StaffAction.objects.values()))
    written, given = tomllib.loads(file_of()), tomllib.loads(FILE)
    assert [written[part] == given[part] for part in ("night", "top_ups", "raffle")] == [True] * 3


def test_a_name_is_enough_and_what_is_left_out_later_stays():
    assert "no tables" in imported("night", BARE + 'name = "Spring"').err
    assert Night.objects.get().tables.count() == len(party_floor())
    done = imported("night", FILE)
    usual = ", ".join(table["slug"] for table in party_floor())
    assert f"not in the file, and stay: {usual}." in done.err
    assert imported("night", BARE + "opens_at = 2027-03-20T21:00:00").out == "Set: opens_at.\n"
    night = Night.objects.get()
    assert (night.opens_at, len(night.offers)) == (datetime(2027, 3, 20, 20, tzinfo=UTC), 2)
    assert imported("night", f"top_ups = []\n{BARE}").out == "Set: [[top_ups]] 1, [[top_ups]] 2.\n"
    assert Night.objects.get().offers == []


def with_its_end_moved():
    night = opened(minutes=60)
    course.move_the_end(night, night.ends_at + timedelta(minutes=7), HOST)


def ending_before_it_was_to_open():
    now = timezone.now()
    night = opened(opens_at=now + timedelta(hours=2), ends_at=now + timedelta(hours=4))
    course.move_the_end(night, now + timedelta(hours=1, microseconds=17), HOST)


@pytest.mark.parametrize(
    "make",
    [
        lambda: imported("night", FILE),
        lambda: planned(ends_at=datetime(2026, 10, 25, 1, 30, tzinfo=UTC)),  # 02:30, the second
        with_its_end_moved,
        ending_before_it_was_to_open,
        lambda: ended(opened(minutes=60, raffle_prizes=['A "big" ham'], currency="")),
    ],
)
def test_an_export_changes_nothing_here_and_makes_the_same_night_elsewhere(make):
    with transaction.atomic():
        make()
        file, night, trail = file_of(), Night.objects.values().get(), StaffAction.objects.count()
        assert imported("night", file) == (0, "Nothing to change.\n", "")
        assert (Night.objects.values().get(), StaffAction.objects.count()) == (night, trail)
        transaction.set_rollback(True)
    assert imported("night", file).status == 0
    assert file_of() == file
    assert Night.objects.get().ends_at == (None if night["minutes"] else night["ends_at"])


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('door = "tickets"', 'dor = "tickets"', "Line 5: “dor” is not a known setting. Did you"),
        ('"spring"', '"Spring Night"', "Line 2: “slug” takes small letters"),
        ('"#c9a227"', '"gold"', "Line 10: “accent” must be a colour like"),
        ("minutes = 150", 'ends_at = "23:30"', "Line 7: “ends_at” must be a date and time like"),
        ('rank_by = "net"', "ends_at = 2027-03-20T23:30:00", "Line 8: Give a length or an end"),
        ('name = "Spring Casino Night"', "", "Line 1: A night needs a name."),
        ('"600.00"', '"lots"', "Line 22: “chips”: “lots” is not a number."),
        ('label = "Large"', "", "Line 20: “label” is missing."),
        ('"Hamper"', '""', "Line 27: “prizes.1” is empty."),
        ("[raffle]", "[rafle]", "Line 25: “rafle” is not a known setting. Did you mean “raffle”?"),
        ('"cards"', '"wheel"', "Line 38: This slug is in the file twice."),
        ('"cards"', f'"{"c" * 45}"', "Line 38: The address"),
        ('"blackjack"', '"poker"', "Line 40: There is no game “poker”."),
        ('min_stake = "5.00"', 'min_stake = "-5"', "Line 42: “min_stake”"),
        ('min_stake = "5.00"', 'min_stake = "500.00"', "Line 37: "),
        ("overflow = true", 'overflow = "yes"', "Line 44: “overflow” must be true or false."),
        ('"Small"', "Small", "(at line 16, column 9)"),
    ],
)
def test_a_mistake_refuses_the_whole_file_with_line_and_cause(right, wrong, said):
    tables = Table.objects.count()
    done = imported("night", FILE.replace(right, wrong))
    assert (done.status, said in done.err) == (1, True), done.err
    assert (Night.objects.count(), Table.objects.count()) == (0, tables)


def test_several_mistakes_are_named_at_once():
    file = FILE.replace("150", "0").replace('"net"', '"luck"').replace('"250.00"', '"0"')
    assert [line[:8] for line in imported("night", file).err.splitlines()] == [
        "Line 7: ", "Line 8: ", "Line 17:", "Nothing ",
    ]  # fmt: skip


def test_a_file_that_is_far_too_long_is_not_read():
    assert imported("night", "a" * 2**21).err.startswith("The file is larger than 1 MB.")


def test_the_stage_can_refuse_a_change():
    night = opened()
    done = imported("night", BARE + "ends_at = 2026-07-10T20:00:00")
    assert done.err.startswith("Line 3: That time has passed.")
    ended(night)
    assert imported("night", BARE + "minutes = 5").err.startswith("Line 1: Spring night is over.")


def test_lines_are_found_past_strings_comments_and_lists_that_look_like_keys():
    text = "\n".join([
        'a = """', "[[tables]]", 'b = \\""""', "# [it's", "'c d'.e = [ # ]", "  {f = ']'},", "]",
        "[[ tables ]]", "[[tables.prizes]]", "[[tables]]", "[[tables.prizes]]",
        '[[tables."prizes"]]  # the second', "amount = '''", "'''", "last = 1",
    ])  # fmt: skip
    lines, prize = KeyLines(text), ("tables", 1, "prizes", 1)
    paths = [("c d", "e", 0, "f"), ("tables", 0), prize, (*prize, "amount"), (*prize, "last")]
    assert list(map(lines.of, paths)) == [5, 8, 12, 13, 15]


def test_a_poker_table_comes_back_as_it_went_in_and_bad_blinds_plan_nothing():
    poker = 'name = "Spring"\n[[tables]]\nslug = "poker"\nname = "Poker"\ngame = "holdem"\n'
    refused = imported("night", f'{BARE}{poker}small_blind = "5"')
    assert "small_blind is more than big_blind" in refused.err
    assert not Night.objects.exists()
    imported("night", f'{BARE}{poker}big_blind = "5"\nseats = 9\noverflow = true')
    (table,) = tomllib.loads(file_of())["tables"]
    assert (table["big_blind"], table["seats"], table["overflow"]) == ("5.00", 9, True)
