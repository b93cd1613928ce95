/** What the layout's spots are called, and what they pay. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { showOdds } from "../spots/rounding.js";

/**
 * @typedef {{odds: [number, number], whole_at: string}} Price a stake that is a multiple of
 *   `whole_at` loses nothing to rounding
 *
 * @typedef {object} Layout the `layout` of games/craps/description.py
 * @property {string} rules
 * @property {Record<string, {kind: string, number: number | null, behind: string | null}>} spots
 * @property {Record<string, Price & {times: number}>} take by the number, as are the next three
 * @property {Record<string, Price & {times: number}>} lay
 * @property {Record<string, Price>} place
 * @property {Record<string, Price>} hard
 * @property {Record<string, Record<string, number>>} one_roll by spot, the odds on each total
 * @property {number[]} numbers
 */

/** @type {Record<string, string>} */
const NAMES = {
  pass: gettext("Pass line"),
  "dont-pass": gettext("Don't pass"),
  come: gettext("Come"),
  "dont-come": gettext("Don't come"),
  "pass-odds": gettext("Pass odds"),
  "dont-pass-odds": gettext("Don't pass odds"),
  field: gettext("Field"),
  "any-seven": gettext("Any seven"),
  "any-craps": gettext("Any craps"),
  two: gettext("Two"),
  three: gettext("Three"),
  eleven: gettext("Eleven"),
  twelve: gettext("Twelve"),
};

/** @type {Record<string, string>} */
const NUMBERED = {
  come: gettext("Come %(number)s"),
  "dont-come": gettext("Don't come %(number)s"),
  "come-odds": gettext("Come odds on %(number)s"),
  "dont-come-odds": gettext("Don't come odds on %(number)s"),
  place: gettext("Place on %(number)s"),
  hard: gettext("Hard %(number)s"),
};

/** @type {Record<string, "take" | "lay" | "place" | "hard">} */
const PRICE_LISTS = {
  "pass-odds": "take",
  "come-odds": "take",
  "dont-pass-odds": "lay",
  "dont-come-odds": "lay",
  place: "place",
  hard: "hard",
};

/** @type {(spot: string) => string} */
export function spotName(spot) {
  const dash = spot.lastIndexOf("-");
  return NAMES[spot] ?? fill(NUMBERED[spot.slice(0, dash)], { number: spot.slice(dash + 1) });
}

/**
 * Null for a bet at even money or on one roll, and for odds on the line while there is no point.
 * @type {(layout: Layout, spot: string, point: number | null) => Price & {times?: number} | null}
 */
export function priceOf(layout, spot, point) {
  const { kind, number } = layout.spots[spot];
  const on = number ?? point;
  return kind in PRICE_LISTS && on ? layout[PRICE_LISTS[kind]][on] : null;
}

/**
 * Such as "7 to 6". The field's are its lowest. Odds on the line have none without a point.
 * @type {(layout: Layout, spot: string, point: number | null) => string}
 */
export function oddsOf(layout, spot, point) {
  const price = priceOf(layout, spot, point);
  if (!price && layout.spots[spot].behind) return "";
  const lowest = spot in layout.one_roll ? Math.min(...Object.values(layout.one_roll[spot])) : 1;
  return showOdds(price ?? { odds: [lowest, 1] });
}
