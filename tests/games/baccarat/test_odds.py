import json
from fractions import Fraction

from tests.support.commands import run

SEQUENCES, BANKER, PLAYER = 4_998_398_275_503_360, 2_292_252_566_437_888, 2_230_518_282_592_256
TIES = SEQUENCES - BANKER - PLAYER


def test_the_edges_and_the_counts_in_words():
    *figures, method = run("odds", "baccarat", "punto-banco").out.splitlines()
    assert [(line.split(":")[0], line.split("house edge ")[1].split()[0]) for line in figures] == [
        ("Player hand", "1.2351%"),
        ("Banker hand", "1.0579%"),
        ("Tie", "14.3596%"),
        ("Player pair", "10.3614%"),
        ("Banker pair", "10.3614%"),
    ]
    assert method == (
        "Exact: of 4,998,398,275,503,360 six-card sequences, the banker wins "
        "2,292,252,566,437,888, the player 2,230,518,282,592,256, and 475,627,426,473,216 are ties."
    )


def test_the_edges_in_json_are_exact():
    odds = json.loads(run("odds", "baccarat", "punto-banco", "--json").out)
    pair = 1 - 12 * Fraction(31, 415)  # of the 415 other cards, 31 have the first one's rank
    assert {spot: Fraction(each["edge_fraction"]) for spot, each in odds["figures"].items()} == {
        "player": Fraction(BANKER - PLAYER, SEQUENCES),
        "banker": (PLAYER - Fraction(19, 20) * BANKER) / SEQUENCES,
        "tie": 1 - Fraction(9 * TIES, SEQUENCES),
        "player-pair": pair,
        "banker-pair": pair,
    }
    assert odds["exact"] is True
