"""What the table's scripts make of cards, of a hand's account and of amounts. Run in Node."""

import json
import random
from decimal import Decimal

import pytest

from games.cards.card import DECK, parse_cards
from games.holdem.moments import moments_of
from games.holdem.naming import name_of
from games.holdem.ranking import Category, holding
from tests.support.node import node_runner
from tests.support.seeded_hands import GAME, acting, dealt, random_hand

PRELUDE = """
const { potRaise, stackSpan, stopsOf, usualStack } = await import("./games/holdem/amounts.js");
const { nameOf, winningHand } = await import("./games/holdem/names.js");
const { costOfCall, inTheMiddle, pictureOf } = await import("./games/holdem/picture.js");
const { runsOf, withCosts } = await import("./games/holdem/picture.js");
const { toldApart } = await import("./games/holdem/nicknames.js");
const { holdingOf, kickerOf } = await import("./games/holdem/ranking.js");
const { sentence } = await import("./games/holdem/words.js");
"""
RARE = ["AS KS QS JS TS 2D 2H", "AH 2H 3H 4H 5H 6D 9C", "QC QD QH QS 4D 4H 4S", "AS 2H 3C 4D 5H"]
SETTINGS = {"big_blind": "1.00", "min_buy_in": "20.00", "max_buy_in": "250.00"}


@pytest.fixture
def run(tmp_path):
    return node_runner(tmp_path, PRELUDE)


def hundredths(text):
    return int(Decimal(text) * 100)


def view_of(state):
    return GAME.view(state.state, None)


def test_the_page_names_any_cards_as_the_server_does(run):
    chance = random.Random(15)
    hands = [chance.sample(DECK, size) for size in (2, 5, 6, 7) for _ in range(200)]
    hands += map(parse_cards, RARE)
    best = [holding(tuple(hand)) for hand in hands]
    assert {each.category for each in best} == set(Category)
    ranks = [[*map(str, each.ranks)] for each in best]
    views = ({"category": b.category, "ranks": r} for b, r in zip(best, ranks, strict=True))
    named = run(
        f"return {json.dumps(hands, default=str)}.map(holdingOf).map((h) => [nameOf(h), h.ranks]);"
    )
    assert named == [[str(name_of(view)), view["ranks"]] for view in views]


def test_a_kicker_is_named_only_where_the_hands_name_does_not_say_why_it_won(run):
    duels = [
        ("KS KH 9C 4D 2S", ["AD 3C", "QD JC", "8D 7C"], "A"),
        ("KS KH 9C 4D 2S", ["AD QC", "8D 7C", "AH JC"], "Q"),
        ("KS KH 9C 4D 2S", ["9D 3C", "4H AC"], None),
        ("KS KH 9C 9D 2S", ["AD 3C", "QD JC"], "A"),
        ("AH 9H 7H 4H 2S", ["KH 3C", "QH JC"], "K"),
        ("5S 6H 7C 8D KS", ["9D TC", "9H 2C"], None),
        ("KS KH 9C 4D 2S", ["KD 3C", "AD JC"], None),
    ]
    kickers = run(f"""return {json.dumps(duels)}.map(([board, holes]) => {{
      const [winner, ...losers] = holes.map((hole) => holdingOf(`${{board}} ${{hole}}`.split(" ")));
      return kickerOf(winner, losers);
    }});""")
    assert kickers == [kicker for *_, kicker in duels]


def test_the_round_page_says_what_each_pot_was_won_with_as_the_table_does(run):
    views = [view_of(random_hand(seed)) for seed in range(150)]
    shown = [view for view in views if any("holding" in place for place in view["places"])]
    at_the_table = run(f"""return {json.dumps(shown)}.flatMap(({{ places, account }}) =>
      pictureOf(places, account).pots.reverse().map(({{ award }}) => winningHand(award)));""")
    awards = [each for view in shown for each in moments_of(view) if each.kind == "awarded"]
    assert [str(each.words[0].details["hand"]) for each in awards] == at_the_table
    assert any("kicker" in words for words in at_the_table)


def test_the_account_alone_leads_to_the_servers_picture_and_gives_nothing_away_on_the_way(run):
    views = [view_of(random_hand(seed)) for seed in range(60)]
    assert max(len(view["pots"]) for view in views) > 3
    pictured = run(f"""return {json.dumps(views)}.map(({{ places, account }}) => {{
      const {{ players, board, pots }} = pictureOf(places, account);
      const beforeAwards = account.filter(({{ type }}) => type !== "awarded");
      const ways = beforeAwards.map((_, at) => pictureOf(places, account.slice(0, at + 1)));
      const silent = withCosts(account).filter((e) => !sentence(e, pots)).map((e) => e.type);
      const chips = (way) => way.players.reduce((sum, p) => sum + p.stack, inTheMiddle(way));
      return {{
        end: [players.map((p) => [p.stack, p.folded, p.shown]), board, pots.map((p) => p.amount)],
        chips: [...new Set(ways.map(chips))],
        tells: ways.some((way) => way.players.some((p) => p.won || p.stack > p.brought)),
        silent: [...new Set(silent)],
      }};
    }});""")
    for view, picture in zip(views, pictured, strict=True):
        places = [[hundredths(p["stack"]), p["folded"], p.get("shown")] for p in view["places"]]
        assert picture == {
            "end": [places, view["board"], [hundredths(pot["amount"]) for pot in view["pots"]]],
            "chips": [sum(hundredths(place["brought"]) for place in view["places"])],
            "tells": False,
            "silent": ["gathered"],
        }


def test_a_call_chosen_ahead_is_priced_as_the_server_will_price_it(run):
    three = dealt([100_00, 100_00, 100_00])
    states = [
        three,
        dealt([100_00, 20, 100_00]),  # the big blind is short
        acting(dealt([5_00, 100_00, 100_00]), "raise 9.00"),
        acting(three, "raise 3.00", "call"),
        acting(three, "call", "call", "check"),
        acting(three, "call", "call", "check", "raise 2.00", "raise 7.50", "fold"),
    ]
    views = [*map(view_of, states)]
    costs = run(f"""return {json.dumps(views)}.map(({{ places, account, asked }}) => {{
      const picture = pictureOf(places, account);
      return costOfCall(picture, picture.players.find(({{ seat }}) => seat === asked.seat), 100);
    }});""")
    assert costs == [hundredths(view["asked"]["call"]) for view in views]
    assert costs == [1_00, 1_00, 4_50, 2_00, 0, 5_50]


def test_a_call_is_told_by_what_it_cost(run):
    view = view_of(acting(dealt([100_00, 10_00, 100_00]), "raise 19.00", "call", "call"))
    told = run(f"""return withCosts({json.dumps(view["account"])})
      .filter(({{ action }}) => action === "call")
      .map((entry) => sentence({{ ...entry, player: "A" }}, []));""")
    assert told == ["A calls 18.50.", "A calls 9.00, and is all in."]


def test_names_that_begin_alike_are_told_apart(run):
    names = ["Maria del Carmen", "Maria del Consuelo", "Maximiliano1", "Maximiliano2", "Mariano"]
    assert run(f"""const company = {json.dumps(names)}.map((player) => ({{ player }}));
      return company.map(({{ player }}) => toldApart(player, company));""") == [
        "Mar…Carmen", "Mar…Consuelo", "Max…1", "Max…2", "Mariano",
    ]  # fmt: skip


def test_only_neighbouring_pots_with_the_same_takers_are_merged(run):
    runs = run("""const pots = ["", "", "A", "A", "AB", "A"].map((names, at) => ({
        amount: at + 1,
        award: names ? { takers: [...names].map((player) => ({ player })) } : undefined,
      }));
      return runsOf(pots, true).map(({ first, last, amount }) => [first, last, amount]);""")
    assert runs == [[0, 0, 1], [1, 1, 2], [2, 3, 7], [4, 4, 5], [5, 5, 6]]


def test_the_amounts_that_are_proposed(run):
    raises, stops, stacks = run(f"""
      const settings = {json.dumps(SETTINGS)};
      const usual = ([stack, chips]) => {{
        const span = stackSpan(settings, stack, chips);
        return span && [span.least, usualStack(settings, stack, span), span.most];
      }};
      const facing = [{{ middle: 150, bet: 0, call: 100 }}, {{ middle: 900, bet: 200, call: 400 }}];
      return [
        facing.flatMap((each) => [potRaise(0.5, each), potRaise(1, each)]),
        [[200, 9737], [37, 37]].map(([least, most]) => stopsOf({{ least, most }}, 50)),
        [[0, 99900], [0, 4000], [0, 1999], [3000, 99900], [12000, 99900], [25000, 100]].map(usual),
      ];""")
    assert raises == [2_25, 3_50, 12_50, 19_00]
    assert (stops[0][:3], stops[0][-1], stops[1]) == ([2_00, 2_50, 3_00], 97_37, [37])
    assert all(stop % 50 == 0 for stop in stops[0][:-1])
    assert stacks == [
        [20_00, 100_00, 250_00],
        [20_00, 40_00, 40_00],
        None,
        [30_01, 100_00, 250_00],
        [120_01, 220_00, 250_00],
        None,
    ]
