"""A night's exports, and `casino night`."""

import json

import pytest

from nights.desk.top_ups import give_top_up
from nights.scoring import raffle
from tests.support.commands import run
from tests.support.files import exported, imported
from tests.support.house import Worker, new_id
from tests.support.nights import HOST, arrived, ended, opened, planned, spin, ticket_for
from tests.support.volunteers import SMALL, on_duty


@pytest.fixture
def night(house, clock):
    """Bo has won, Ana has lost and had a top-up, and Cy has only watched."""
    night = opened(raffle_prizes=["Hamper", "Plant"], top_ups=[SMALL._asdict()])
    _cy, ana, bo = (arrived(night, nickname) for nickname in ("Cy", "Ana", "Bo"))
    spin(Worker("spring-roulette"), clock, 1, (ana, "black", "20"), (bo, "red", "50"))
    give_top_up(ana.ticket, SMALL, new_id(), on_duty(night, "=Vera").user)
    return night


def lines(kind):
    return exported(kind, "--night", "spring").splitlines()


def test_tickets_standings_and_donations(night):
    ticket_for(night, "Exemple, Núria", chips=10_00)
    codes = list(night.tickets.values_list("code", flat=True))
    header, first, *_others, last = lines("tickets")
    assert (header, first) == ("name,code,chips,nickname", f"Cy Exemple,{codes[0]},500.00,Cy")
    assert last == f'"Exemple, Núria",{codes[3]},10.00,'
    assert lines("standings") == [
        "place,nickname,name,chips,given,net",
        "1,Bo,Bo Exemple,550.00,500.00,50.00",
        "2,Ana,Ana Exemple,680.00,700.00,-20.00",
        ",Cy,Cy Exemple,500.00,500.00,0.00",
    ]
    assert lines("donations") == ["volunteer,top_ups,chips,donations", "'=Vera,1,200.00,5.00"]
    assert "may still change" in run("export", "standings", "--night", "spring").err
    ended(night)
    assert run("export", "standings", "--night", "spring").err == ""


def test_the_raffles_export_has_only_those_who_were_revealed(night):
    raffle.draw(ended(night), "", HOST)
    assert lines("raffle") == ["prize,nickname,name"]
    raffle.reveal(night, 1)
    shown = run("export", "raffle", "--night", "spring")
    first, second = json.loads(run("night", "raffle", "spring").out)["winners"]
    assert shown.out.splitlines()[1:] == [f"Hamper,{first},{first} Exemple"]
    assert "still to be revealed" in shown.err
    assert lines("raffle")[2] == f"Plant,{second},{second} Exemple"


def test_the_raffle_is_drawn_once_and_its_record_verifies(night, tmp_path):
    assert "only once the night is over" in run("night", "raffle", "spring").err
    ended(night)
    first = run("night", "raffle", "spring", "--seed", "olé 7")
    second = run("night", "raffle", "spring", "--seed", "other")
    assert (json.loads(first.out)["seeds"], second.out) == (["olé 7"], first.out)
    assert "the seed “other” was not used" in second.err
    (tmp_path / "record").write_text(first.out)
    assert run("verify", tmp_path / "record") == (0, "ok spring-raffle\n", "")


def test_the_end_says_what_it_waits_for_and_needs_no_server_to_finish(house, clock):
    night = opened()
    wheel = Worker("spring-roulette")
    wheel.do(arrived(night, "Ana"), "bet", spot="red", stake="5")
    assert "once play has finished at: spring-roulette." in run("night", "end", "spring").out
    clock.move_to(wheel.row.deadline)
    wheel.tick()
    assert "once its last result has been shown" in run("night", "end", "spring").out
    clock.shift(60)
    assert run("night", "end", "spring").out.endswith("Spring night is over.\n")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("export tickets", "Say which night with --night SLUG. The latest are: spring."),
        ("export night --night sprung", "There is no night “sprung”. The latest are: spring."),
        ("export ledger --night spring", "This kind of file takes no --night."),
        ("import guests nowhere.csv", "Say which night"),
        ("import night nowhere.toml --night spring", "This kind of file takes no --night."),
        ("night open \udcff", "There is no night “?”."),
        ("night open spring --seed 7", "Only the raffle takes a --seed."),
        ("night end spring", "Spring night has not opened yet."),
        ("night raffle spring", "Spring night has no raffle."),
    ],
    ids=ascii,
)
def test_a_command_that_cannot_be_meant_says_why(house, command, said):
    planned()
    done = run(*command.split())
    assert (done.status, done.out, done.err.startswith(said)) == (1, "", True), done.err


def test_a_casino_without_a_night_says_how_to_get_one(house):
    assert "There is no night yet." in imported("guests", "Ana", "--night", "spring").err
