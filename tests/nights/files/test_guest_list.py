"""`casino import guests`."""

from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Exclusion, StaffAction
from casino.files.guests import GuestsProposal
from nights.door import checks
from nights.door.tickets import make_ticket
from nights.models import Night, Ticket
from nights.planning.copying import run_again
from tests.support.files import exported, imported, sample, workbook
from tests.support.house import joined, newcomer
from tests.support.nights import HOST, arrived, ended, opened, planned

CLEAN = sample("guests/clean.csv").decode()
THE_THREE = [
    ("Núria Exemple", 500_00, date(1984, 3, 25)),
    ("José Ejemplo", 1000_00, date(1979, 11, 2)),
    ("José Ejemplo", 500_00, None),
]


@pytest.fixture
def night(house):
    return opened()


def invited(content, slug="spring"):
    return imported("guests", content, "--night", slug)


def tickets():
    return [(each.name, each.starting_chips, each.birth_date) for each in Ticket.objects.all()]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        sample("guests/spanish-spreadsheet.csv"),
        CLEAN.partition("\n")[2],
        "Cognoms\tNom\tFitxes inicials\tData de naixement\tID\n"
        "Exemple\tNúria\t500 fitxes\t25 de març de 1984\t1\n"
        "Ejemplo\tJosé\t1.000,00 €\t2-nov-79\t2\nEjemplo\tJosé\t-\t-\t3\nTotal\t\t2000\n",
        workbook(
            ["Spring night"],
            ["Guest", "Email", "DOB", "Chips"],
            ["Núria Exemple", "n@example.org", date(1984, 3, 25), 500],
            ["José  Ejemplo", None, date(1979, 11, 2), 1000.0],
            ["José Ejemplo"],
        ),
    ],
    ids=["clean", "Spanish", "no header", "Catalan", "XLSX"],
)
def test_a_list_gives_a_ticket_for_each_row(night, content):
    done = invited(content)
    assert done.out == "Added 3, changed 0; 0 already on file.\n", done.err
    assert "The same name is on several rows" in done.err
    assert tickets() == THE_THREE
    assert Ticket.objects.filter(name_search="jose ejemplo").count() == 2
    action = StaffAction.objects.get(action="Imported a guest list")
    assert (action.before, action.after) == ({"count": 0}, {"count": 3, "changed": 0})


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (sample("guests/names-only.txt"), ["Núria Exemple", "José Ejemplo", "José Ejemplo"]),
        ("Exemple, Núria\nJoe Sample, Jr.\nPau,\n", ["Exemple, Núria", "Joe Sample, Jr.", "Pau"]),
        ("1. Ana\n2)\tEva\n• Pau\n", ["Ana", "Eva", "Pau"]),
        ("Date,20/03/2027\nWho,Where\nName,Table\nAna,4\n", ["Ana"]),
        ("Guest 1\nGuest 2\n", ["Guest 1", "Guest 2"]),
        ("Lista de invitados\n\n李明\nFranz List\nTotal: 2\n", ["李明", "Franz List"]),
        ("Spring night\nName\nExemple, Núria\nName\nSuma\n", ["Exemple, Núria", "Suma"]),
    ],
)
def test_a_plain_list_of_names_gives_the_starting_chips(night, content, names):
    assert invited(content).status == 0
    assert tickets() == [(name, 500_00, None) for name in names]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (CLEAN + ",5,\n", "Line 5: The name is missing."),
        (CLEAN + "Eva,-5,\n", "Line 5: The amount cannot be negative."),
        (CLEAN + "Eva,lots,\n", "Line 5: “lots” is not an amount."),
        (CLEAN + "Eva,1.005,\n", "Line 5: “1.005” has more than two decimals."),
        (CLEAN + "Eva,,1984-02-30\n", "Line 5: “1984-02-30” is not a date."),
        (CLEAN + "Eva,,2084-02-03\n", "Line 5: “2084-02-03” cannot be a date of birth."),
        (CLEAN + "e" * 201, "Line 5: The name has more than 200 characters."),
        ("name,dni\nAna,\nEva,12345678A\n", "Line 3: The check letter does not match"),
        ("name,dob\nEva,01/02/1984\n", "Line 2: “01/02/1984” could have the day or the month"),
        ("who,chips\nEva,5\n", "Line 1: The header has no column for “name”."),
        ("Ana\nEva, 2\n", "Line 2: There is more here than a name."),
        ("1,Ana\n2,Eva\n", "Line 1: There is more here than a name."),
        ("Ana,5\nname,chips\nEva,5\n", "Line 1: This looks like data, but the header"),
        ("Vorname;Nachname\nEva;Beispiel\n", "Line 1: There is more here than a name."),
        ("Ana\nEva\nLuz\nMar\nName\nPau\n", "Line 4: This looks like data, but the header"),
        ("name\n" + "Eva\n" * 5001, "The file may have at most 5,000 rows."),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_refuses_the_whole_list_with_line_and_cause(night, content, said):
    done = invited(content)
    assert (done.status, done.err.startswith(said), tickets()) == (1, True, []), done.err


def test_an_edited_list_adds_only_its_new_guests(night):
    invited(CLEAN)
    make_ticket(night, "Pau Prova", HOST), make_ticket(night, "At the desk", HOST)
    codes = list(Ticket.objects.values_list("code", flat=True))
    done = invited("name,chips\nJose Ejemplo,\nEva,\nJosé Ejemplo,750\nJosé Ejemplo,\nPAU PROVA,")
    assert done.out == "Added 2, changed 2; 1 already on file.\n"
    assert "their tickets still work: Núria Exemple.\n" in done.err
    assert list(Ticket.objects.values_list("code", flat=True)[:5]) == codes
    assert [each[:2] for each in tickets()[3:]] == [
        ("PAU PROVA", 500_00), ("At the desk", 500_00), ("Jose Ejemplo", 500_00), ("Eva", 500_00),
    ]  # fmt: skip
    assert tickets()[1] == ("José Ejemplo", 750_00, date(1979, 11, 2))


def test_bare_names_and_the_tickets_own_export_change_nothing(night):
    invited(CLEAN + "=Eva,,\n")
    for content in (sample("guests/names-only.txt"), exported("tickets", "--night", "spring")):
        assert invited(content).out.startswith("Nothing to change")
    assert tickets() == [*THE_THREE, ("=Eva", 500_00, None)]


def test_a_used_ticket_is_left_and_so_is_a_date_that_staff_saw(night):
    invited(CLEAN)
    arrived(night, "Nuri", ticket=Ticket.objects.first())
    Ticket.objects.filter(chips=1000_00).update(is_date_seen=True)
    done = invited(CLEAN.replace("500.00,1984", "900.00,1984").replace("1979", "1980"))
    assert "since their tickets have been used: Núria Exemple (line 2)." in done.err
    assert (done.out, tickets()) == ("Nothing to change: 3 already on file.\n", THE_THREE)


def test_tickets_that_were_carried_over_count_and_a_finished_night_takes_none(night):
    invited(CLEAN)
    again = run_again(ended(night), "Summer", HOST, same_guests=True)
    assert invited(CLEAN + "Eva,,", again.slug).out == "Added 1, changed 0; 3 already on file.\n"
    assert invited(CLEAN + "Eva,,").err.startswith("Spring night is over.")


def test_a_night_has_room_for_only_so_many(night, monkeypatch):
    monkeypatch.setattr("nights.door.tickets.MOST_TICKETS_A_NIGHT", 2)
    assert (invited(CLEAN).err.startswith("A night may have at most 2"), tickets()) == (True, [])


def test_two_imports_that_both_looked_first_add_once(night):
    both = [GuestsProposal(CLEAN.encode(), night=Night.objects.get()) for _terminal in range(2)]
    for proposal in both:
        proposal.carry_out(HOST)
    assert [each.summary(done=True)[:7] for each in both] == ["Added 3", "Nothing"]
    assert tickets() == THE_THREE


def test_the_host_is_warned_of_those_whom_the_door_will_stop(house):
    planned(opens_at=datetime(2026, 8, 1, 19, tzinfo=UTC))
    cheat = joined("Eva", name=("Eva", "Prova"), born=date(1980, 1, 20))
    erased = newcomer("Mar", name=("Mar", "Prova"), born=date(1981, 1, 20))
    Exclusion.objects.create(document=cheat.document, reason="cheat")
    Exclusion.objects.create(document="X1234567L", reason="cheat", likeness=erased.likeness)
    Exclusion.objects.create(document="01234567L", reason="other")
    Exclusion.objects.create(document="AB123456", reason="other", until=date(2020, 1, 1))
    done = invited(
        "name,born,document\nAna,,1234567\nPau,,ab-123456\nEVA PROVA,1980-01-20,\n"
        "Eva Prova,1980-01-21,\nMar Prova,1981-01-20,\nKid,2008-08-02,\nJust,2008-08-01,\n"
    )
    assert [line.partition(": ")[2] for line in done.err.splitlines()] == [
        "Ana (line 2).", "EVA PROVA (line 4), Mar Prova (line 6).", "Kid (line 7).",
    ]  # fmt: skip
    assert len(tickets()) == 7
    policy = checks.DoorPolicy.current()
    holds = {each: checks.hold_on(each, [], None, policy) for each in Ticket.objects.all()}
    held = [each.name for each, hold in holds.items() if hold == "name"]
    assert held == ["EVA PROVA", "Mar Prova"]


def test_the_longest_list_is_checked_in_as_many_queries_as_a_short_one(night):
    def queries(rows):
        lines = (f"Guest {number},,1980-01-20,AB{number:06}\n" for number in range(rows))
        with CaptureQueriesContext(connection) as made:
            assert GuestsProposal("".join(lines).encode(), night=night).counts.total() == rows
        return len(made)

    assert queries(5000) == queries(2)
