/** The ways of betting. Each is a ladder of stakes, and a rule for moving on it. A tie stays put. */

/**
 * @typedef {object} Way
 * @property {(lower: number[]) => number} multiple  of the first stake, on the rung above these
 * @property {number} [rungs]  unless it climbs until the table's maximum stops it
 * @property {(rung: number) => number} won
 * @property {(rung: number) => number} lost
 * @typedef {{stakes: number[], afterWin: number[], afterLoss: number[]}} Ladder
 */

const PAROLI_WINS = 3;

/** @type {(lower: number[], back: number) => number} */
const below = (lower, back) => lower[lower.length - back] ?? 0;
/** @type {Way["multiple"]} */
const doubling = (lower) => 2 * below(lower, 1) || 1;
/** @type {Way["lost"]} */
const up = (rung) => rung + 1;

/** @type {Record<string, Way>} */
export const WAYS = {
  flat: { multiple: () => 1, rungs: 1, won: () => 0, lost: () => 0 },
  martingale: { multiple: doubling, won: () => 0, lost: up },
  dalembert: { multiple: (lower) => lower.length + 1, won: (rung) => rung - 1, lost: up },
  fibonacci: {
    multiple: (lower) => below(lower, 1) + below(lower, 2) || 1,
    won: (rung) => rung - 2,
    lost: up,
  },
  paroli: {
    multiple: doubling,
    rungs: PAROLI_WINS,
    won: (rung) => (rung + 1) % PAROLI_WINS,
    lost: () => 0,
  },
};

/** @type {(name: string, stake: number, max: number, rounds: number) => Ladder} */
export function ladderOf(name, stake, max, rounds) {
  const { multiple, rungs, won, lost } = WAYS[name];
  /** @type {number[]} */
  const multiples = [];
  while (multiples.length < (rungs ?? rounds) && (rungs || below(multiples, 1) * stake < max)) {
    multiples.push(multiple(multiples));
  }
  /** @type {(move: (rung: number) => number) => number[]} */
  const moves = (move) =>
    multiples.map((_, rung) => Math.max(0, Math.min(move(rung), multiples.length - 1)));
  return {
    stakes: multiples.map((times) => Math.min(times * stake, max)),
    afterWin: moves(won),
    afterLoss: moves(lost),
  };
}
