/** Where past coups go on the bead plate and the big road. Both take them oldest first. */

/** @import { Coup } from "./names.js" */

/**
 * @typedef {object} Mark
 * @property {number} column
 * @property {number} row
 * @property {string | null} winner null on a big road that has had only ties
 * @property {string[]} pairs
 * @property {number} ties marked on it
 *
 * @typedef {Omit<Mark, "column" | "row">} Win
 */

export const ROWS = 6;

/** @type {(coups: Coup[]) => Mark[]} */
export const beadPlate = (coups) =>
  coups.map(({ winner, pairs }, place) => ({
    column: Math.floor(place / ROWS),
    row: place % ROWS,
    winner,
    pairs,
    ties: 0,
  }));

/**
 * A tie breaks no streak. It is marked on the win before it or, if there is none, on the first.
 * @type {(coups: Coup[]) => Win[][]}
 */
export function streaksOf(coups) {
  /** @type {Win[][]} */
  const streaks = [];
  /** @type {Win | undefined} */
  let last;
  for (const { winner, pairs } of coups) {
    if (!last || (last.winner && winner !== "tie")) {
      if (last?.winner !== winner) streaks.push([]);
      last = { winner: null, pairs: [], ties: 0 };
      streaks[streaks.length - 1].push(last);
    }
    if (winner === "tie") last.ties += 1;
    else last.winner = winner;
    last.pairs = [...new Set([...last.pairs, ...pairs])];
  }
  return streaks;
}

/**
 * A streak runs down its own column. Where it can go no lower, it turns right: a dragon's tail.
 * @type {(coups: Coup[]) => Mark[]}
 */
export function bigRoad(coups) {
  /** @type {Mark[]} */
  const marks = [];
  /** @type {(column: number, row: number) => boolean} */
  const isFree = (column, row) =>
    row < ROWS && !marks.some((mark) => mark.column === column && mark.row === row);
  let head = 0;
  for (const streak of streaksOf(coups)) {
    while (!isFree(head, 0)) head += 1;
    let [column, row] = [head, 0];
    for (const win of streak) {
      marks.push({ ...win, column, row });
      if (column === head && isFree(column, row + 1)) row += 1;
      else column += 1;
    }
  }
  return marks;
}
