from datetime import date

import pytest
from websockets import ConnectionClosed

from accounts import door
from accounts.audit_trail import Attribution
from accounts.models import Exclusion, Presence, StaffAction
from casino.files.exclusions import ExclusionsProposal
from tests.support.files import exported, imported, sample, workbook
from tests.support.house import joined, presence

pytestmark = pytest.mark.usefixtures("house")

HEADER = "document,name,reason,until\n"
CLEAN = sample("exclusions/clean.csv").decode()


def on_file():
    return exported("exclusions").splitlines()[1:]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        sample("exclusions/spanish-spreadsheet.csv"),
        CLEAN.removeprefix(HEADER),
        workbook(
            ["Fins a", "Motiu", "Nom", "Cognoms", "Núm. DNI/NIE"],
            ["indefinit", "TRAMPÓS", "Núñez", "Ejemplo", "1234567L"],
            [date(2099, 3, 25), "Ludòpata", "Muñoz", "Ejemplo", "ES12345678Z"],
            ["31/12/99", "autoexclòs", "Güell", "Exemple", "X01234567L"],
        ),
        sample("exclusions/clean.xls"),
        sample("exclusions/clean.ods"),
    ],
    ids=["clean", "spanish", "no header", "catalan workbook", "xls", "ods"],
)
def test_the_same_list_however_it_is_saved(content):
    assert imported("exclusions", content).out == "Added 3, changed 0; 0 already on file.\n"
    assert exported("exclusions") == CLEAN
    assert imported("exclusions", content).out == "Nothing to change: 3 already on file.\n"


def test_columns_of_yes_and_no():
    done = imported("exclusions", sample("exclusions/catalan-flags.tsv"))
    assert on_file() == [
        "01234567L,Núñez Ejemplo,cheat,",
        "12345678Z,Muñoz Ejemplo,problem_gambler,",
    ]
    assert done.err == "Not excluded, since no reason is marked: 1.\n"


@pytest.mark.parametrize("title", [b"", b"Lista 2026\n10/07/2026\n", b"DNI\n"])
def test_a_plain_list(title):
    imported("exclusions", title + sample("exclusions/numbers-only.txt"))
    assert on_file() == ["01234567L,,other,", "12345678Z,,other,", "X1234567L,,other,"]


@pytest.mark.parametrize("content", ["1234567", "1234567.0", workbook(["DNI"], [1234567])])
def test_bare_digits_show_a_player_out_at_once(content):
    ana, pau = joined("Ana", document="01234567L"), joined("Pau")
    imported("exclusions", content)
    assert (presence(ana), presence(pau)) == (Presence.OUTSIDE, Presence.INSIDE)


def test_an_import_reaches_an_open_table_socket(casino):
    ana = casino.start().guest("Ana")
    table = ana.at_table("wheel")
    done = casino.run("import", "exclusions", "-", stdin=ana.details["document_number"])
    assert done.returncode == 0, done.stderr
    with pytest.raises(ConnectionClosed):
        table.next("nothing more")


@pytest.mark.parametrize(
    ("present", "listed", "result"),
    [
        ("Ana,cheat,", "Eva,other,2030-01-01", "Ana,cheat,"),
        ("Ana,cheat,2030-01-02", "Ana,cheat,2030-01-01", "Ana,cheat,2030-01-02"),
        ("Ana,cheat,2030-01-01", ",self_excluded,2031-01-01", "Ana,self_excluded,2031-01-01"),
        ("Ana,cheat,2030-01-01", ",,", "Ana,cheat,"),
    ],
)
@pytest.mark.parametrize("between", ["", HEADER], ids=["one file", "two files"])
def test_an_exclusion_is_lengthened_and_never_shortened(present, listed, result, between):
    text = f"{HEADER}12345678Z,{present}\n{between}12345678-z,{listed}\n"
    for rows in text.split(HEADER)[1:]:
        imported("exclusions", HEADER + rows)
    assert on_file() == [f"12345678Z,{result}"]


def test_ends_that_are_kept_or_removed_are_pointed_out():
    imported("exclusions", CLEAN)
    done = imported("exclusions", "DNI,until\n01234567L,2030-01-01\n12345678Z,", "--dry-run")
    assert done.err.splitlines() == [
        "Kept, since they last longer here than in the file: 1.",
        "Made permanent, since the file gives them no end: 1.",
    ]


def test_no_exclusion_is_shortened_that_staff_added_while_the_file_was_read():
    proposal = ExclusionsProposal(CLEAN.encode())
    Exclusion.objects.create(document="12345678Z", reason="cheat")
    proposal.carry_out(Attribution(None, ""))
    assert on_file()[1] == "12345678Z,,cheat,"


def test_a_failure_at_the_last_step_leaves_nothing(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(door, "make_rounds", lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            imported("exclusions", CLEAN)
    assert on_file() == []
    assert imported("exclusions", CLEAN).status == 0


def test_a_list_longer_than_one_statement_holds():
    imported("exclusions", "\n".join(f"AB{number:06}" for number in range(2500)))
    assert Exclusion.objects.filter(key__startswith="AB").count() == 2500


def test_a_wrong_letter_is_named_and_nothing_is_imported():
    done = imported("exclusions", sample("exclusions/wrong-letter.csv"))
    assert done == (
        1, "", "Line 3: The check letter does not match the number.\nNothing was imported.",
    )  # fmt: skip
    assert on_file() == []


def test_a_players_passport_may_look_like_a_mistyped_dni():
    ana = joined("Ana", document="12345678A")
    imported("exclusions", sample("exclusions/wrong-letter.csv"))
    assert presence(ana) == Presence.OUTSIDE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12345678A\n01234567L", "Line 1: The check letter"),
        ("12345678Z Muñoz\n01234567L", "Line 1: There are words"),
        ("01234567L,12345678Z", "Line 1: The name is a document number."),
        (HEADER + ",Ana,cheat,", "Line 2: The document number is missing."),
        (HEADER + "1.23457E+11,Ana,cheat,", "Line 2: The document number reads as a date or"),
        (HEADER + "#REF!,Ana,cheat,", "Line 2: A document number is 4 to 20"),
        (HEADER + f"01234567L,{'a' * 201},cheat,", "Line 2: The name has more than 200"),
        (HEADER + "01234567L,Ana,12345678Z,", "Line 2: “••••••78Z” is not a known reason."),
        (HEADER + "01234567L,Ana,cheat,#N/A", "Line 2: “#N/A” is not a date."),
        (HEADER + "01234567L,Ana,cheat,01/02/2030", "Add --dates dmy"),
        ("DNI,Tramposo\n01234567L,quizá", "Line 2: “quizá” is neither yes nor no."),
    ],
)
def test_a_mistake_is_named_without_the_document(text, cause):
    done = imported("exclusions", text)
    assert cause in done.err
    assert "1234567" not in done.err
    assert (done.status, on_file()) == (1, [])


def test_the_first_twenty_mistakes_are_told_together():
    lines = imported("exclusions", "12345678A\n" * 30).err.splitlines()
    assert lines[19:21] == [
        "Line 20: The check letter does not match the number.",
        "The lines after these were not checked.",
    ]


def test_a_dry_run_only_says_what_would_change():
    done = imported("exclusions", CLEAN, "--dry-run")
    assert done.out == "Would add 3, change 0; 0 already on file.\n"
    assert (on_file(), StaffAction.objects.count()) == ([], 0)


def test_the_audit_trail_gets_counts_alone():
    imported("exclusions", CLEAN, "--reason", "The region's list")
    assert StaffAction.objects.values("staff", "action", "reason", "before", "after").get() == {
        "staff": None,
        "action": "Imported exclusions",
        "reason": "The region's list",
        "before": {"count": 0},
        "after": {"count": 3, "changed": 0},
    }
