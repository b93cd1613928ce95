import io
from decimal import Decimal

import pytest
from django.core.management import call_command

from games.slots.example import example_run


def run(*arguments):
    """Any use of the database would fail here."""
    out, err = io.StringIO(), io.StringIO()
    call_command("slots_example", *arguments, stdout=out, stderr=err)
    return out.getvalue().splitlines(), err.getvalue()


def test_each_line_is_a_play_and_ends_in_the_credit_left():
    lines, messages = run("--seed", "2")
    credit = Decimal("30.00")
    for words in map(str.split, lines):
        credit += (Decimal(words[4]) if words[3] == "wins" else 0) - Decimal("0.25")
        assert words[-1] == str(credit)
    assert (credit, messages) == (0, "")
    assert any("wins" in line for line in lines)
    assert any("withheld (gain)" in line for line in lines)


@pytest.mark.parametrize("seed", [-7, 10**40])
def test_the_same_seed_gives_the_same_run_and_another_does_not(seed):
    assert list(example_run(seed)) == list(example_run(seed)) != list(example_run(seed + 1))


def test_without_a_seed_it_says_how_to_see_the_run_again():
    lines, message = run()
    assert run("--seed", message.split()[-1])[0] == lines
