/** What the three charts have in common. */
import { compact, upToTwoPlaces } from "../figures.js";

/**
 * @import {Finding, Moment, Side} from "../shapes.js"
 * @typedef {object} Chart  of some set-ups, on the same axes so that they can be compared
 * @property {string} title
 * @property {string} caption
 * @property {string} along  what its horizontal axis counts
 * @property {[string, string][]} legend  each mark's class and meaning
 * @property {import("./plot.js").Axes} axes
 * @property {number} reach  from the least to the most of what it measures
 * @property {(plot: import("./plot.js").Plot, side: Side) => void} draw
 * @property {(side: Side) => import("../sheet.js").Sheet} sheet
 * @typedef {(sides: Side[]) => Chart} ChartMaker
 */

/** @type {(figure: number) => string} short enough for an axis */
export const brief = (figure) =>
  Math.abs(figure) >= 1e6 && figure % 1e3 === 0 ? compact(figure) : upToTwoPlaces(figure);

/** @type {(hundredths: number) => string} */
export const briefChips = (hundredths) => brief(Math.round(hundredths) / 100);

/** @type {(sides: Side[]) => number} how far the axis of rounds must go */
export const roundsPlayed = (sides) => Math.max(...sides.map(({ found }) => found.last.round));

/**
 * A figure's course. Once everyone has stopped it stays as it is, to the end of the axis.
 * @type {(found: Finding, end: number, figure: (moment: Moment) => number) => [number, number][]}
 */
export const pathOf = ({ course, last }, end, figure) =>
  [...course, { ...last, round: end }].map((moment) => [moment.round, figure(moment)]);

/** @type {(players: unknown[]) => string} the class of their lines: a few need not be faint */
export const lineFor = (players) => (players.length > 3 ? "one" : "one of-few");

/** @type {(course: Moment[], rounds: number[]) => Moment[]} the first at or after each */
export function momentsAt(course, rounds) {
  const moments = rounds.map((round) => course.find((moment) => moment.round >= round));
  return [...new Set(moments)].filter((moment) => moment !== undefined);
}
