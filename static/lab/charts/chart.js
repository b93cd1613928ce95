/** What the three charts have in common. */
import { compact, upToTwoPlaces } from "../figures.js";

/**
 * @import {Moment, Plan, Side} from "../shapes.js"
 * @typedef {object} Chart  of all the set-ups, on the same axes so that they can be compared
 * @property {string} title
 * @property {string} caption
 * @property {string} along  what its horizontal axis counts
 * @property {[string, string][]} legend  each mark's class and meaning
 * @property {import("./plot.js").Axes} axes
 * @property {(plot: import("./plot.js").Plot, side: Side) => void} draw
 * @property {(side: Side) => import("../sheet.js").Sheet} sheet
 * @typedef {(sides: Side[], plan: Plan) => Chart} ChartMaker
 */

/** @type {(figure: number) => string} short enough for an axis */
export const brief = (figure) =>
  Math.abs(figure) >= 1e6 && figure % 1e3 === 0 ? compact(figure) : upToTwoPlaces(figure);

/** @type {(hundredths: number) => string} */
export const briefChips = (hundredths) => brief(Math.round(hundredths) / 100);

/** @type {(course: Moment[], figure: (moment: Moment) => number) => [number, number][]} */
export const pathOf = (course, figure) => course.map((moment) => [moment.round, figure(moment)]);

/** @type {(course: Moment[], rounds: number[]) => Moment[]} the first at or after each */
export function momentsAt(course, rounds) {
  const moments = rounds.map((round) => course.find((moment) => moment.round >= round));
  return [...new Set(moments)].filter((moment) => moment !== undefined);
}
