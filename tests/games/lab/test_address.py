"""A link gives its own picture or names what is wrong with it, and never gives another."""

import json

import pytest

from games.lab.experiments import EXPERIMENTS

LINK = f"?{EXPERIMENTS[0].query}"
MANGLED = {
    ("game=roulette", "game=ruleta"): ("game", "There is no “ruleta”. Choose from: roulette, "),
    ("game=roulette", "game=holdem"): ("game", "leaves out Texas hold'em. Players play each other"),
    ("game=roulette&rules=european", "game=slots&rules=gain"): ("rules", "not independent"),
    ("bet=red", "bet=00"): ("bet", "There is no “00”"),
    ("way=flat", "way=flat)."): ("way", "There is no “flat).”"),
    ("way=flat", "way=constructor"): ("way", "There is no “constructor”"),
    ("stake=1", "stake="): ("stake", "It is empty."),
    ("stake=1", "stake=-1"): ("stake", "“-1” is not an amount"),
    ("stake=1", "stake=0.15"): ("stake", "multiples of 0.10"),
    ("stake=1", "stake=600"): ("stake", "above the table’s maximum, 500.00"),
    ("stake=1", "stake=1&stake=2"): ("stake", "gives “stake” twice"),
    ("min=0.10", "min=2"): ("stake", "below the table’s minimum, 2.00"),
    ("bankroll=1000", "bankroll=0.50"): ("stake", "more than the bankroll, 0.50"),
    ("bankroll=1000", "bankroll=1,000"): ("bankroll", "Write it like 1000"),
    ("goal=none", "goal=1000"): ("goal", "must be more than the bankroll"),
    ("goal=none", "gaol=2000"): ("", "It lacks “goal”"),
    ("&stake", "&amp;stake"): ("", "It lacks “stake”"),
    ("way=flat", "way=flat&bet2=red"): ("", "It lacks “game2”, “rules2”"),
    ("seed=1", "seed=1e3"): ("seed", "“1e3” is not a whole number"),
    ("players=1000", "players=0"): ("players", "from 1 to 10,000"),
    ("players=1000", f"players={'9' * 400}"): ("players", f"not “{'9' * 24}…”"),
    ("rounds=10000", "rounds=100001"): ("rounds", "100,001,000, and the most is 100,000,000"),
}


def read(lab, queries):
    return lab(f"""return {json.dumps(queries)}.map((query) => {{
      const asked = readAddress(query, offers);
      return asked && {{ faults: asked.faults, query: asked.plan && queryOf(asked.plan) }};
    }});""")


def test_each_fault_is_named_at_its_field(lab):
    found = read(lab, [LINK.replace(*change) for change in MANGLED])
    for asked, (name, words) in zip(found, MANGLED.values(), strict=True):
        (fault,) = asked["faults"]
        assert (asked["query"], fault["name"]) == (None, name)
        assert words in fault["message"]


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda each: each.name)
def test_an_experiment_is_read_whole_and_not_when_cut_short(lab, experiment):
    query = f"?{experiment.query}"
    whole, *cut = read(lab, [query[:end] for end in range(len(query), len("?see"), -1)])
    assert whole == {"faults": [], "query": query}
    assert [each for each in cut if each["query"] or not each["faults"]] == []


def test_what_apps_and_people_do_to_a_link_changes_nothing(lab):
    spellings = [
        f"{LINK}&fbclid=abc&utm_source=chat",
        LINK.replace("min=0.10", "min=0,1").replace("rounds=10000", "rounds=10.000"),
        LINK.replace("bet=red", "bet=black").replace("goal=none", "goal="),
        f"?{'&'.join(sorted(LINK[1:].split('&')))}",
    ]
    assert [each["query"] for each in read(lab, spellings)] == [LINK] * len(spellings)
    assert read(lab, ["", "?fbclid=abc"]) == [None, None]


def test_a_link_that_was_encoded_twice_is_not_taken_for_none(lab):
    (asked,) = read(lab, ["?" + LINK[1:].replace("=", "%3D").replace("&", "%26")])
    assert "It lacks “seed”" in asked["faults"][0]["message"]
