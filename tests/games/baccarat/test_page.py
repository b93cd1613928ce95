"""What the table's scripts make of a coup, and of many. Run in Node."""

import itertools
import json
import re

import pytest

from games.baccarat.description import describe
from games.baccarat.rules import RULE_SETS
from games.baccarat.tableau import deal, total_of
from games.cards.pack import Pack
from tests.support.node import node_runner

PRELUDE = f"""
const {{ handAfter, movesOf }} = await import("./games/baccarat/deal.js");
const {{ reasonOf }} = await import("./games/baccarat/reasons.js");
const {{ beadPlate, bigRoad }} = await import("./games/baccarat/roads.js");
const layout = {json.dumps(describe(RULE_SETS["punto-banco"])["layout"])};
const SIDES = ["player", "banker"];
"""
BY_POINTS = "KA23456789"
WINNERS = {"P": "player", "B": "banker", "T": "tie"}


@pytest.fixture
def run(tmp_path):
    return node_runner(tmp_path, PRELUDE)


def dealt(player, banker, fifth=0):
    """The server's coup, when the hands start on these totals."""
    ranks = [BY_POINTS[player], BY_POINTS[banker], "Q", "J", BY_POINTS[fifth], "2"]
    return deal(Pack.parse(" ".join(f"{rank}S" for rank in ranks)))


def as_results(coups):
    return json.dumps(
        [{"player_cards": coup.player, "banker_cards": coup.banker, "pairs": []} for coup in coups],
        default=str,
    )


def reasons_for(run, coups, has_drawn=False):
    reasons = f"SIDES.map((side) => reasonOf(side, coup, layout, {json.dumps(has_drawn)}))"
    return run(f"return {as_results(coups)}.map((coup) => {reasons});")


def test_every_reason_says_what_the_servers_tableau_did(run):
    coups = [dealt(*case) for case in itertools.product(range(10), repeat=3)]
    for coup, reasons in zip(coups, reasons_for(run, coups), strict=True):
        for hand, reason in zip((coup.player, coup.banker), reasons, strict=True):
            assert int(re.search(r"\d", reason)[0]) == total_of(hand[:2]), (coup, reason)
            assert ("and draws" in reason) == (len(hand) == 3), (coup, reason)
            is_natural = max(total_of(coup.player[:2]), total_of(coup.banker[:2])) >= 8
            assert ("natural" in reason) == is_natural, (coup, reason)
        if against := re.search(r"against .*(\d)$", reasons[1]):
            assert int(against[1]) == total_of(coup.player[2:]), (coup, reasons)


def test_the_reasons_in_words(run):
    coups = [dealt(4, 3, 8), dealt(6, 5), dealt(2, 9), dealt(0, 2, 8), dealt(5, 6, 1)]
    assert reasons_for(run, coups) == [
        ["Player has 4, and draws on 0 to 5", "Banker has 3, and stands against an 8"],
        ["Player has 6, and stands on 6 or 7", "Banker has 5, and draws on 0 to 5"],
        ["Player has 2, and stands against a natural", "Banker has a natural 9, so nobody draws"],
        ["Player has 0, and draws on 0 to 5", "Banker has 2, and draws against any card"],
        ["Player has 5, and draws on 0 to 5", "Banker has 6, and stands against an ace"],
    ]
    assert reasons_for(run, [dealt(1, 3)], has_drawn=True) == [
        ["Player had 1, and drew on 0 to 5", "Banker had 3, and drew against a card worth 0"]
    ]


def test_nothing_shows_before_the_cards_that_it_follows_from(run):
    """Coups that differ from some card on look the same, beat for beat, until it is turned."""
    coups = [dealt(4, 3, 8), dealt(4, 3, 7), dealt(4, 9), dealt(7, 3), dealt(7, 7)]
    films = run(f"""return {as_results(coups)}.map((coup) => {{
      const [moves, cards] = [movesOf(coup), [...coup.player_cards, ...coup.banker_cards].length];
      return moves.map(({{ at }}, last) => [
        (at * cards).toFixed(2),
        ...SIDES.map((side) => handAfter(side, coup, moves.slice(0, last + 1), layout)),
      ]);
    }});""")
    for one, other in itertools.combinations(films, 2):
        (beat, *hands), (its_beat, *its_hands) = next(
            frames for frames in zip(one, other, strict=False) if frames[0] != frames[1]
        )
        assert beat == its_beat
        assert [len(hand["cards"]) for hand in hands] == [len(hand["cards"]) for hand in its_hands]
        assert [hand["cards"] for hand in hands] != [hand["cards"] for hand in its_hands]
    for coup, film in zip(coups, films, strict=True):
        beats, (_, *hands) = [float(beat) for beat, *_ in film], film[-1]
        assert beats == sorted(beats)
        assert beats[-1] < len(coup.cards)
        assert [hand["total"] for hand in hands] == [total_of(coup.player), total_of(coup.banker)]


def picture(marks):
    rows = [[" "] * 12 for _ in range(6)]
    for mark in marks:
        assert rows[mark["row"]][mark["column"]] == " "
        rows[mark["row"]][mark["column"]] = mark["winner"][0].upper()
    return ["".join(row).rstrip() for row in rows]


def road(run, name, winners, pairs=None):
    pairs = pairs or {}
    coups = [{"winner": WINNERS[w], "pairs": pairs.get(at, [])} for at, w in enumerate(winners)]
    return run(f"return {name}({json.dumps(coups)});")


def test_the_bead_plate_fills_column_by_column(run):
    assert picture(road(run, "beadPlate", "PBTPPBBT")) == ["PB", "BT", "T", "P", "P", "B"]


def test_a_streak_turns_right_at_the_foot_or_at_an_earlier_tail(run):
    marks = road(run, "bigRoad", "B" * 8 + "T" + "P" * 8 + "B" * 5 + "P")
    assert picture(marks) == ["BPBP", "BPB", "BPB", "BPBB", "BPPPP", "BBB"]


def test_no_two_wins_share_a_cell_when_tails_reach_the_top(run):
    winners = "".join("BP"[at % 2] * length for at, length in enumerate([9, 8, 7, 6, 5, 4, 3, 2]))
    assert len("".join(picture(road(run, "bigRoad", winners))).replace(" ", "")) == len(winners)


def test_ties_and_their_pairs_are_marked_on_a_win(run):
    marks = road(run, "bigRoad", "TTBTBPT", {0: ["player"], 5: ["banker"], 6: ["banker"]})
    assert picture(marks)[:2] == ["BP", "B"]
    assert [(m["ties"], m["pairs"]) for m in marks] == [(3, ["player"]), (0, []), (1, ["banker"])]
    assert road(run, "bigRoad", "T") == [
        {"column": 0, "row": 0, "winner": None, "pairs": [], "ties": 1}
    ]
