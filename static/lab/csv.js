/** The results as CSV, in English and with points, like the casino's exports. No cell is free text. */
import { toWire } from "../casino/js/money.js";
import { fieldsOfSetup } from "./fields.js";
import { letterOf } from "./words.js";

/**
 * @import {Plan, Side} from "./shapes.js"
 * @typedef {Record<string, string | number>} Row
 */

const ENDINGS = ["playing", "ruined", "goal"]; // by a player's state

/** @type {(figure: number, places: number) => string} */
const fixed = (figure, places) => figure.toFixed(places).replace(/^-([0.]+)$/, "$1");

/** @type {Record<string, (side: Side, plan: Plan) => Row[]>} */
const ROWS = {
  players({ setup, found: { crowd } }, { seed }) {
    const { goal, ...about } = fieldsOfSetup(setup);
    return Array.from(crowd.fortunes, (fortune, player) => ({
      player: player + 1,
      rounds: crowd.rounds[player],
      staked: toWire(crowd.staked[player]),
      fortune: toWire(fortune),
      net: toWire(fortune - setup.bankroll),
      expected_net: fixed(crowd.expected[player] / 100, 4),
      ending: ENDINGS[crowd.states[player]],
      ...about,
      goal: setup.goal === null ? "" : goal,
      seed,
    }));
  },
  rounds: ({ found }) =>
    found.course.map((moment) => ({
      round: moment.round,
      playing: moment.playing,
      average: fixed(moment.mean / 100, 4),
      expected: fixed(moment.expected / 100, 4),
      low: toWire(moment.low),
      high: toWire(moment.high),
      return: fixed(moment.returned, 6),
      true_return: fixed(moment.trueReturn, 6),
      low_return: fixed(moment.lowReturn, 6),
      high_return: fixed(moment.highReturn, 6),
    })),
};

/** @type {(kind: string, sides: Side[], plan: Plan) => string} */
export function csvOf(kind, sides, plan) {
  const rows = sides.flatMap((side, at) =>
    ROWS[kind](side, plan).map((row) => ({ setup: letterOf(at), ...row })),
  );
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells}\n`).join("");
}
