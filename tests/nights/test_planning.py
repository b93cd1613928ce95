from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import StaffAction
from core.refusals import Refusal
from nights import course
from nights.door.tickets import replace_ticket
from nights.models import Night, Ticket
from nights.planning.copying import rehearse, run_again
from nights.planning.saving import NightPlan, TableRefusal, save_night
from nights.planning.settings import NightSettings
from nights.planning.tables import party_floor, written_tables
from tests.support.nights import ADULT, HOST, arrived, ended, opened, planned, ticket_for

pytestmark = pytest.mark.usefixtures("house")


def saved(tables=None, **settings):
    return save_night(
        NightPlan(NightSettings.read({"slug": "spring", **settings}), tables=tables), HOST
    )


def test_a_name_is_enough_and_the_same_plan_again_changes_nothing():
    night = saved(name="Spring", wifi_password="hunter22").night
    assert {table.game for table in night.tables.all()} == {t["game"] for t in party_floor()}
    assert saved(name="Spring", tables=written_tables(night))[1:] == (False, [], [])
    assert saved(starting_chips="20").fields == ["starting_chips"]
    assert Night.objects.get().wifi_password == "hunter22"
    assert StaffAction.objects.count() == 2
    assert "hunter22" not in str(list(StaffAction.objects.values()))


def test_a_plan_with_a_bad_table_is_refused_whole():
    wheel = {"slug": "a", "name": "A", "game": "roulette", "rules": "european"}
    wheel |= {"min_stake": "1", "max_stake": "5"}
    with pytest.raises(TableRefusal) as refused:
        saved(name="Spring", tables=[wheel, wheel | {"slug": "b", "game": "bingo"}])
    assert refused.value.position == 1
    assert not Night.objects.exists()


def test_the_same_length_again_leaves_a_moved_end_and_another_moves_it():
    night = opened(minutes=60)
    course.move_the_end(night, moved := night.ends_at + timedelta(minutes=5), HOST)
    assert saved(minutes=60).night.ends_at == moved
    assert saved(minutes=90).night.ends_at == night.opened_at + timedelta(minutes=90)
    with pytest.raises(Refusal, match="has passed"):
        saved(ends_at=timezone.now())


def test_a_night_that_is_over_takes_its_own_plan_again_and_no_other():
    night = ended(opened(minutes=60))
    assert not saved(name=night.name, minutes=60, tables=written_tables(night)).fields
    for change in ({"name": "Other"}, {"tables": [written_tables(night)[0] | {"slug": "new"}]}):
        with pytest.raises(Refusal, match="is over"):
            saved(**change)


def test_a_night_from_before_a_game_came_gains_no_table_when_saved_or_run_again():
    older = [table for table in party_floor() if table["game"] in {"roulette", "slots"}]
    night = saved(name="Spring", tables=older).night
    assert saved(starting_chips="20").tables == []
    for copy in (run_again(night, "Two", HOST, same_guests=False), rehearse(night, "R", [], HOST)):
        assert [table["game"] for table in written_tables(copy)] == ["roulette", "slots"]


def test_running_it_again_keeps_the_settings_and_the_people_with_new_tickets():
    night = opened(season="club", ends_at=timezone.now() + timedelta(hours=2), prizes=["Cactus"])
    old = [arrived(night, "Marta").ticket, ticket_for(night, "Absent", chips=7_00)]
    again = run_again(ended(night), night.name, HOST, same_guests=True)
    assert (again.stage, again.season, again.prizes) == ("planned", "club", ["Cactus"])
    assert (again.minutes, again.ends_at) == (120, None)
    assert written_tables(again) == written_tables(night)
    assert list(
        again.tickets.values_list("person", "name_search", "birth_date", "chips", "guest")
    ) == [
        (old[0].person, "marta exemple", ADULT, None, None),
        (old[1].person, "absent", None, 7_00, None),
    ]
    assert len({*Ticket.objects.values_list("code")}) == 4
    third = run_again(night, night.name, HOST, same_guests=False)
    assert (again.slug, third.slug, third.tickets.count()) == ("spring-night", "spring-night-2", 0)


def test_a_rehearsal_leaves_the_night_and_its_season_clean():
    night = planned(season="club")
    ticket_for(night)
    rehearsal = rehearse(night, "Rehearsal", ["One", "Two"], HOST)
    assert (rehearsal.season, rehearsal.tickets.count(), night.tickets.count()) == ("", 2, 1)


def test_replacing_a_ticket_ends_its_code_and_its_logins_once():
    marta = arrived(opened(), "Marta")
    client, code = marta.client(), marta.ticket.code
    assert [replace_ticket(marta.ticket, 0, HOST) for _ in range(2)] == [True, False]
    assert not Ticket.objects.filter(code=code).exists()
    assert client.get("/door/").json()["presence"] == "anonymous"
    assert marta.chips == 500_00
