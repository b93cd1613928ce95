/** What the hands and the spots are called, and what the spots pay. */
import { fill, gettext, pgettext } from "../../casino/js/i18n.js";
import { showOdds } from "../spots/rounding.js";

/**
 * @typedef {object} Layout the `layout` of games/baccarat/description.py
 * @property {string} rules
 * @property {Record<string, {odds: [number, number], whole_at: string}>} spots a stake that is a
 *   multiple of `whole_at` loses nothing to rounding
 * @property {Record<string, number[]>} banker_draws by the banker's total, the player's third
 *   cards on which the banker draws
 *
 * @typedef {"player" | "banker"} Side
 * @typedef {Record<string, any>} Coup a result: `CoupHeadline` in games/baccarat/shapes.py
 */

/** @type {Side[]} */
export const SIDES = ["player", "banker"];

/** @type {Record<string, string>} */
const NAMES = {
  player: pgettext("baccarat", "Player"),
  banker: pgettext("baccarat", "Banker"),
  tie: gettext("Tie"),
  "player-pair": gettext("Player pair"),
  "banker-pair": gettext("Banker pair"),
};

/**
 * A hand, and a coup's `winner`, have the name of their spot.
 * @type {(spot: string) => string}
 */
export const spotName = (spot) => NAMES[spot];

/**
 * Such as "19 to 20".
 * @type {(layout: Layout, spot: string) => string}
 */
export function oddsOf(layout, spot) {
  return showOdds(layout.spots[spot]);
}

/** @type {Record<string, string>} */
export const INITIALS = {
  player: pgettext("baccarat: Player", "P"),
  banker: pgettext("baccarat: Banker", "B"),
  tie: pgettext("baccarat: Tie", "T"),
};

/** @type {(coup: Coup) => {high: number, low: number}} */
export function scoreOf({ player_total, banker_total }) {
  return { high: Math.max(player_total, banker_total), low: Math.min(player_total, banker_total) };
}

/**
 * Such as "Banker wins, 7 to 4".
 * @type {(coup: Coup) => string}
 */
export function resultName(coup) {
  const words =
    coup.winner === "tie"
      ? gettext("Tie at %(high)s")
      : gettext("%(hand)s wins, %(high)s to %(low)s");
  return fill(words, { hand: spotName(coup.winner), ...scoreOf(coup) });
}
