/** Runs one set-up, and keeps only what the charts need: memory grows with players, not rounds. */
import { deviationOf } from "./bets.js";
import { AT_GOAL, PLAYING, Play, RUINED } from "./play.js";

/** @import {Crowd, Finding, Moment, Plan, Setup} from "../shapes.js" */

const EVEN_STOPS = 200;
const TENTHS = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80]; // for the axis that grows by powers of ten
const PLAYERS_DRAWN = 24;
const RETURNS_DRAWN = 4;
const TAIL = 0.025;
const Z_95 = 1.96;

/**
 * Yields the share that is done, and returns what it found.
 * @param {Setup} setup
 * @param {Omit<Plan, "setups">} size
 * @returns {Generator<number, Finding>}
 */
export function* trial(setup, size) {
  const play = new Play(setup, size);
  const { crowd } = play;
  const course = [];
  for (const round of stopsUpTo(size.rounds)) {
    play.until(round);
    course.push(momentOf(round, crowd, setup));
    if (!crowd.states.includes(PLAYING)) break;
    yield round / size.rounds;
  }
  // If all have stopped early, the same luck is played again, and looked at more closely.
  const played = crowd.rounds.reduce((most, each) => Math.max(most, each));
  if (played < size.rounds) return yield* trial(setup, { ...size, rounds: played });
  const { returned, trueReturn } = course[course.length - 1];
  /** @type {(state: number) => number} */
  const shareIn = (state) => crowd.states.filter((each) => each === state).length / size.players;
  return {
    course,
    last: course[course.length - 1],
    crowd,
    ruined: shareIn(RUINED),
    reached: shareIn(AT_GOAL),
    ahead: crowd.fortunes.filter((fortune) => fortune > setup.bankroll).length / size.players,
    loss: 1 - returned,
    trueLoss: 1 - trueReturn,
    margin: (Z_95 * deviationOf(setup.bet.results) * Math.sqrt(play.squares)) / sum(crowd.staked),
  };
}

/** @type {(rounds: number) => number[]} the rounds after which everyone is looked at */
function stopsUpTo(rounds) {
  const stops = new Set();
  for (let at = 1; at <= EVEN_STOPS; at++) stops.add(Math.ceil((at * rounds) / EVEN_STOPS));
  for (let power = 1; power < rounds; power *= 10) {
    for (const tenths of TENTHS) stops.add(Math.ceil((tenths * power) / 10));
  }
  return [...stops].filter((round) => round <= rounds).sort((a, b) => a - b);
}

/** @type {(round: number, crowd: Crowd, setup: Setup) => Moment} */
function momentOf(round, { fortunes, staked, expected, states }, { bankroll, bet }) {
  const players = fortunes.length;
  const returns = fortunes.map((fortune, player) => 1 + (fortune - bankroll) / staked[player]);
  const [held, allStaked, allExpected] = [fortunes, staked, expected].map(sum);
  const [[low, high], [lowReturn, highReturn]] = [fortunes, returns].map(middleOf);
  // A few long-lived players could take the estimate below what anyone can hold.
  const least = bet.results[0].gain < -bet.results[0].per ? -Infinity : 0;
  return {
    round,
    playing: states.filter((state) => state === PLAYING).length,
    mean: held / players,
    expected: Math.max(least, bankroll + allExpected / players),
    low,
    high,
    some: [...fortunes.subarray(0, PLAYERS_DRAWN)],
    returned: 1 + (held - bankroll * players) / allStaked,
    trueReturn: 1 + allExpected / allStaked,
    lowReturn,
    highReturn,
    someReturns: [...returns.subarray(0, RETURNS_DRAWN)],
  };
}

/** @type {(figures: Float64Array) => number} */
const sum = (figures) => figures.reduce((total, each) => total + each, 0);

/** @type {(figures: Float64Array) => number[]} the ends of their middle 95% */
function middleOf(figures) {
  const [sorted, outside] = [figures.slice().sort(), Math.floor(figures.length * TAIL)];
  return [sorted[outside], sorted[sorted.length - 1 - outside]];
}
