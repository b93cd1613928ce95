/** The table's rule set, as the server put it in the page. */
import { find } from "../js/dom.js";

/**
 * @typedef {{kind: string, odds: number, pockets: string[]}} Spot
 *
 * @typedef {object} RuleSet
 * @property {string} rules its name
 * @property {string[]} wheel the pockets, clockwise
 * @property {string[]} red
 * @property {Record<string, Spot>} spots all that can be bet on
 * @property {boolean} half_back whether zero returns half of an even-money bet
 * @property {Record<string, Record<string, number>>} calls chips on each spot, by call bet
 */

/** @type {RuleSet} */
export const ruleSet = JSON.parse(find("#layout").textContent ?? "");

/** @type {(pocket: string) => boolean} */
export const isZero = (pocket) => Number(pocket) === 0;

/** @type {(pocket: string) => "green" | "red" | "black"} */
export function colourOf(pocket) {
  if (isZero(pocket)) return "green";
  return ruleSet.red.includes(pocket) ? "red" : "black";
}

/** @type {(spot: string, pocket: string) => boolean} */
export const covers = (spot, pocket) => ruleSet.spots[spot].pockets.includes(pocket);
