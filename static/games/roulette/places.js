/**
 * Where each spot lies on a real layout, whichever way up it is drawn.
 *
 * The unit is one number's cell. `along` runs from the zero line (0) past the twelve streets (12).
 * `across` runs from the edge by the dozens (0) past the three columns (3). The zeros and the
 * outside bets lie below 0.
 */
import { isZero, ruleSet } from "./rules.js";

/** @typedef {{along: number, across: number, length: number, depth: number}} Place centre and size */

export const OUTSIDE_ROW = 0.6;
/** How much of a cell counts as its line, for a finger. */
const LINE = { length: 0.44, depth: 0.32 };

const doubleZero = ruleSet.wheel.includes("00");
const evenMoney = ["low", "even", "red", "black", "odd", "high"].filter(
  (spot) => spot in ruleSet.spots,
);

/** With two zeros, five spots share the line at the head of the 2. */
const CROWDED = doubleZero ? ["0-1-2", "0-2", "0-00-2", "00-2", "00-2-3"] : [];

/** @type {(values: number[]) => number} */
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** @type {(pocket: string) => Place} */
export function placeOfPocket(pocket) {
  if (isZero(pocket)) {
    const depth = doubleZero ? 1.5 : 3;
    return { along: -0.5, across: pocket === "0" ? depth / 2 : 3 - depth / 2, length: 1, depth };
  }
  const index = Number(pocket) - 1;
  return { along: Math.floor(index / 3) + 0.5, across: (index % 3) + 0.5, length: 1, depth: 1 };
}

/** @type {(spot: string) => Place} */
export function placeOf(spot) {
  const { kind, pockets } = ruleSet.spots[spot];
  if (kind === "single") return placeOfPocket(spot);
  if (isOutside(spot)) return placeOutside(spot);
  if (spot === "0-00") return { along: -0.5, across: 1.5, length: 1, depth: LINE.depth };
  if (CROWDED.includes(spot)) {
    return { along: 0, across: 1 + CROWDED.indexOf(spot) / 4, length: LINE.length, depth: 1 / 4 };
  }
  return placeOnLine(pockets);
}

/**
 * A place within the spot's box that leaves its print readable; null for a spot on a line.
 * @type {(spot: string) => Place | null}
 */
export function placeAside(spot) {
  const place = placeOf(spot);
  if (place.length > 1) return { ...place, along: place.along + place.length * 0.36 };
  const isBox = isOutside(spot) || ruleSet.spots[spot].kind === "single";
  return isBox ? { ...place, across: place.across + 0.31 } : null;
}

/** @type {(spot: string) => boolean} */
export const isOutside = (spot) => !/^\d/.test(spot);

/**
 * Between its numbers; or, if it takes in all three columns, on the edge.
 * @type {(pockets: string[]) => Place}
 */
function placeOnLine(pockets) {
  const cells = pockets.filter((pocket) => !isZero(pocket)).map(placeOfPocket);
  const columns = new Set(cells.map((cell) => cell.across));
  const along = pockets.some(isZero) ? 0 : mean(cells.map((cell) => cell.along));
  const across = columns.size === 3 ? 0 : mean([...columns]);
  const length = Number.isInteger(along) ? LINE.length : 1;
  const depth = Number.isInteger(across) ? LINE.depth : 1;
  return { along, across, length, depth };
}

/** @type {(spot: string) => Place} */
function placeOutside(spot) {
  const [kind, ordinal] = spot.split("-");
  const middle = Number(ordinal) - 0.5;
  if (kind === "column") return { along: 12.5, across: middle, length: 1, depth: 1 };
  if (kind === "dozen")
    return { along: 4 * middle, across: -OUTSIDE_ROW / 2, length: 4, depth: OUTSIDE_ROW };
  const length = 12 / evenMoney.length;
  const along = (evenMoney.indexOf(spot) + 0.5) * length;
  return { along, across: -1.5 * OUTSIDE_ROW, length, depth: OUTSIDE_ROW };
}
