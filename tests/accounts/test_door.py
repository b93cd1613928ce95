from datetime import UTC, date, datetime, timedelta
from itertools import product

import pytest
from django.utils import timezone

from accounts import door
from accounts.age import age_on, latest_birth_date
from accounts.models import DoorEntry, Exclusion, Player, User
from core.refusals import Refusal
from tests.support.house import joined, presence, set_floor

pytestmark = pytest.mark.usefixtures("house")


def exclude(document, reason="cheat", **more):
    Exclusion.objects.create(document=document, reason=reason, **more)


class TestAge:
    def test_the_18th_birthday_starts_at_midnight_in_the_casinos_time_zone(self, clock):
        clock.move_to(datetime(2026, 7, 10, 21, 59, 59, tzinfo=UTC))
        with pytest.raises(Refusal, match="18 or over"):
            joined("Ana", born=date(2008, 7, 11))
        clock.shift(1)  # midnight in Madrid, and still the 10th in UTC
        assert presence(joined("Ana", born=date(2008, 7, 11))) == "inside"

    def test_someone_born_on_29_february_comes_of_age_on_1_march(self, clock):
        clock.move_to(datetime(2026, 2, 28, 22, 59, tzinfo=UTC))
        with pytest.raises(Refusal, match="18 or over"):
            joined("Ana", born=date(2008, 2, 29))
        clock.shift(60)
        assert presence(joined("Ana", born=date(2008, 2, 29))) == "inside"

    def test_a_raised_age_acts_at_once_and_at_the_next_entry(self):
        ana, bo = joined("Ana", born=date(2007, 1, 1)), joined("Bo")
        set_floor(minimum_age=21)
        assert (presence(ana), presence(bo)) == ("outside", "inside")
        door.enter(ana)
        assert presence(ana) == "outside"
        assert DoorEntry.objects.latest("pk").event == "under_age"

    def test_the_latest_birth_date_is_the_last_that_gives_the_age(self):
        for day, age in product((date(2027, 1, 1) + timedelta(n) for n in range(800)), (18, 20)):
            latest = latest_birth_date(day, age)
            assert (age_on(day, latest), age_on(day, latest + timedelta(1))) == (age, age - 1)


class TestExclusion:
    @pytest.mark.parametrize("reason", Exclusion.Reason.values)
    def test_an_excluded_document_leaves_no_account_but_a_line_in_the_log(self, reason):
        exclude("1234567-l", reason)
        with pytest.raises(Refusal, match="please see the staff"):
            joined("Ana", document="ES01234567L")
        assert not User.objects.exists()
        entry = DoorEntry.objects.get()
        assert (entry.event, entry.exclusion_reason) == ("excluded", reason)
        assert entry.masked_document == "••••••67L"

    @pytest.mark.parametrize(
        ("listed", "shown"), [("01234567L", "1234567"), ("1234567", "1234567L")]
    )
    def test_a_dni_and_its_bare_digits_bar_each_other(self, listed, shown):
        exclude(listed)
        with pytest.raises(Refusal, match="please see the staff"):
            joined("Ana", document=shown)

    def test_it_holds_to_the_end_of_its_last_day(self, clock):
        exclude("01234567L", until=date(2026, 7, 10))
        clock.move_to(datetime(2026, 7, 10, 21, 59, 59, tzinfo=UTC))
        with pytest.raises(Refusal):
            joined("Ana", document="01234567L")
        clock.shift(1)
        assert presence(joined("Ana", document="01234567L")) == "inside"

    def test_a_taken_document_reads_like_an_excluded_one(self):
        joined("Ana", document="12345678Z")
        exclude("01234567L")
        with pytest.raises(Refusal) as taken:
            joined("Bo", document="12.345.678-z")
        with pytest.raises(Refusal) as excluded:
            joined("Bo", document="01234567L")
        assert str(taken.value) == str(excluded.value)
        events = DoorEntry.objects.order_by("-pk").values_list("event", flat=True)
        assert list(events[:2]) == ["excluded", "duplicate"]

    def test_a_player_inside_is_shown_out_and_cannot_return(self):
        ana = joined("Ana")
        exclude(ana.document)
        assert not Player.objects.admitted().exists()
        door.make_rounds()
        door.enter(ana)
        assert presence(ana) == "outside"

    def test_a_namesake_of_an_excluded_player_waits_for_staff(self):
        exclude(joined("Ana", name=("José Luis", "Núñez Ejemplo")).document)
        namesake = joined("Bo", name=("JOSE-LUIS", "nunez  ejemplo"))
        younger = joined("Cy", name=("José Luis", "Núñez Ejemplo"), born=date(1991, 5, 17))
        assert (presence(namesake), presence(younger)) == ("away", "inside")
        door.notice(namesake)
        assert presence(namesake) == "away"
        door.confirm_identity(namesake)
        assert presence(namesake) == "inside"


class TestPhotoCheck:
    def test_only_newcomers_wait_and_only_until_staff_confirm(self):
        earlier = joined("Ana")
        set_floor(photo_check=True)
        bo = joined("Bo")
        door.leave(earlier)
        door.enter(earlier)
        door.enter(bo)
        assert (presence(earlier), presence(bo)) == ("inside", "away")
        door.confirm_identity(bo)
        assert presence(bo) == "inside"

    def test_turning_it_off_lets_those_who_wait_in(self):
        set_floor(photo_check=True)
        ana = joined("Ana")
        set_floor(photo_check=False)
        door.notice(ana)
        assert presence(ana) == "inside"


class TestCapacity:
    @pytest.fixture
    def crowd(self):
        set_floor(capacity=1)
        return [joined(name) for name in ("Ana", "Bo", "Cy", "Di")]

    def places(self, crowd):
        return [presence(player) == "inside" or door.place_in_line(player) for player in crowd]

    def test_others_wait_in_line_and_enter_in_order(self, crowd):
        assert [presence(player) for player in crowd] == ["inside", *["waiting"] * 3]
        assert self.places(crowd[1:]) == [1, 2, 3]
        door.leave(crowd[0])
        door.enter(crowd[0])
        door.enter(crowd[2])
        assert presence(crowd[1]) == "inside"
        assert self.places([crowd[2], crowd[3], crowd[0]]) == [1, 2, 3]

    def test_a_larger_capacity_calls_the_line(self, crowd):
        set_floor(capacity=3)
        assert [presence(player) for player in crowd] == [*["inside"] * 3, "waiting"]

    def test_someone_excluded_while_in_line_is_passed_over(self, crowd):
        exclude(crowd[1].document)
        door.leave(crowd[0])
        assert [presence(player) for player in crowd] == ["outside", "outside", "inside", "waiting"]

    def test_an_idle_player_is_checked_out_and_returns_through_the_door(self, crowd, clock):
        ana, bo = crowd[:2]
        clock.shift(timedelta(minutes=14, seconds=59))
        door.notice(bo)
        door.make_rounds(timezone.now())
        assert presence(ana) == "inside"
        clock.shift(1)
        door.make_rounds(timezone.now())
        assert [presence(player) for player in crowd] == ["away", "inside", "away", "away"]
        door.notice(ana)
        assert presence(ana) == "waiting"

    def test_someone_who_left_stays_out_until_they_ask(self, crowd):
        door.leave(crowd[0])
        door.notice(crowd[0])
        assert presence(crowd[0]) == "outside"
