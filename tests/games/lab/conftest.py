import json

import pytest
from django.utils import translation

from games.lab.offers import offers
from tests.support.node import node_runner

PRELUDE = """
const { queryOf, readAddress } = await import("./lab/address.js");
const { binsOf } = await import("./lab/charts/spread.js");
const { csvOf } = await import("./lab/csv.js");
const { readPlan } = await import("./lab/plan.js");
const { deviationOf, meanOf } = await import("./lab/trial/bets.js");
const { trial } = await import("./lab/trial/trial.js");
const { ladderOf } = await import("./lab/trial/ways.js");
const { sentenceOn } = await import("./lab/words.js");

const offers = OFFERS;
const USUAL = {
  seed: 1, rounds: 1000, players: 1000, game: "roulette", rules: "european", bet: "red",
  bankroll: 100, stake: 1, min: "0.10", max: 500, goal: "none", way: "flat",
};
const read = (changes) => {
  const texts = Object.entries({ ...USUAL, ...changes }).map(([name, at]) => [name, String(at)]);
  return readPlan(Object.fromEntries(texts), offers);
};
const sidesOf = (plan) => plan.setups.map((setup) => {
  const steps = trial(setup, plan);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return { setup, found: step.value };
  }
});
const run = (changes) => {
  const { found } = sidesOf(read(changes).plan)[0];
  const { fortunes, rounds } = found.crowd;
  const { course, crowd, ...figures } = found;
  return { ...figures, stops: course.length, fortunes: [...fortunes], rounds: [...rounds] };
};
"""


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    """Runs the lab's own modules in Node, on what the games offer."""
    with translation.override("en"):
        prelude = PRELUDE.replace("OFFERS", json.dumps(offers(machines=[])))
    return node_runner(tmp_path_factory.mktemp("lab"), prelude)
