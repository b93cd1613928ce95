/** What a roll does to a bet, as games/craps/fates.py has it. Only ever to explain: never to pay. */
import { find } from "../js/dom.js";
import { priceOf } from "./names.js";

/** @import { Result } from "../js/protocol.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Layout } from "./names.js" */

/**
 * @typedef {number | null} Point
 * @typedef {{dice: number[], point: Point}} Roll with the point as the dice left the hand
 * @typedef {"won" | "lost" | "returned" | "moved" | "standing"} Fate
 */

/** @type {Layout} */
export const layout = JSON.parse(find("#layout").textContent ?? "");

export const SEVEN = 7;
const NATURALS = [7, 11];
const BARRED = 12;

/** @type {(dice: number[]) => number} */
export const sumOf = ([first, second]) => first + second;

/**
 * For the present round's roll, even once that is over.
 * @type {(table: Table) => Point}
 */
export const pointAt = ({ state }) => state.view.point ?? null;

/**
 * The same, until the roll is shown; then the point that it left.
 * @type {(table: Table) => Point}
 */
export const puckAt = (table) => (table.result ? table.result.next_point : pointAt(table));

/** @type {(spot: string) => boolean} */
const isAgainst = (spot) => spot.startsWith("dont-");

/**
 * What it races the 7 with: its own number or, on the line, the table's point.
 * @type {(spot: string, point: Point) => Point}
 */
export const numberOf = (spot, point) =>
  spot.includes("pass") ? point : layout.spots[spot].number;

/** @type {(spot: string, point: Point) => boolean} */
export const isBound = (spot, point) =>
  ["pass", "come"].includes(layout.spots[spot].kind) && numberOf(spot, point) !== null;

/** @type {(spot: string, point: Point) => boolean} */
export const isOff = (spot, point) =>
  point === null && ["place", "come-odds"].includes(layout.spots[spot].kind);

/** @type {(spot: string) => string | undefined} */
export const oddsBehind = (spot) =>
  Object.keys(layout.spots).find((each) => layout.spots[each].behind === spot);

/** @type {(spot: string, roll: Roll | Result) => Fate} */
export function fateOf(spot, { dice, point }) {
  const { kind, behind } = layout.spots[spot];
  const [total, number] = [sumOf(dice), numberOf(spot, point)];
  if (kind === "one-roll") return total in layout.one_roll[spot] ? "won" : "lost";
  if (number === null) return behind ? "standing" : fateOnFirstRoll(spot, total);
  if (total !== number && total !== SEVEN) return "standing";
  if (isOff(spot, point)) return behind ? "returned" : "standing";
  if (kind === "hard" && dice[0] !== dice[1]) return "lost";
  return (total === SEVEN) === isAgainst(spot) ? "won" : "lost";
}

/** @type {(spot: string, total: number) => Fate} */
function fateOnFirstRoll(spot, total) {
  if (layout.numbers.includes(total)) return spot.includes("pass") ? "standing" : "moved";
  if (isAgainst(spot) && total === BARRED) return "returned";
  return NATURALS.includes(total) === isAgainst(spot) ? "lost" : "won";
}

/** @type {(bet: {spot: string, stake: number}, roll: Roll) => number} */
export function netOf({ spot, stake }, roll) {
  const fate = fateOf(spot, roll);
  if (fate !== "won") return fate === "lost" ? -stake : 0;
  const onOneRoll = layout.one_roll[spot]?.[sumOf(roll.dice)];
  const [gain, per] = priceOf(layout, spot, roll.point)?.odds ?? [onOneRoll ?? 1, 1];
  return Math.floor((stake * gain) / per);
}
