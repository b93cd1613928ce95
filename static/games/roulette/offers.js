/** What one touch can bet on: a spot of the layout, or several from the racetrack. */
import { fill, gettext, ngettext } from "../../casino/js/i18n.js";
import { CALL_NAMES, oddsOf, spotName } from "./names.js";
import { ruleSet } from "./rules.js";

/** @import { Stake } from "../spots/bets.js" */

/**
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} terms
 * @property {Record<string, number>} chips how many go on each spot
 */

/** @type {(spot: string) => Offer} */
export const spotOffer = (spot) => ({
  name: spotName(spot),
  terms: fill(gettext("pays %(odds)s"), { odds: oddsOf(spot) }),
  chips: { [spot]: 1 },
});

/** @type {(call: string) => Offer} */
export const callOffer = (call) => spread(CALL_NAMES[call], ruleSet.calls[call]);

/**
 * A number and those within `reach` of it on the wheel.
 * @type {(pocket: string, reach: number) => Offer}
 */
export function neighboursOffer(pocket, reach) {
  const { wheel } = ruleSet;
  const first = wheel.indexOf(pocket) - reach + wheel.length;
  const pockets = Array.from(
    { length: 2 * reach + 1 },
    (_, i) => wheel[(first + i) % wheel.length],
  );
  const name = fill(gettext("%(pocket)s and neighbours"), { pocket });
  return spread(name, Object.fromEntries(pockets.map((spot) => [spot, 1])));
}

/** @type {(offer: Offer, chip: number) => Stake[]} */
export const stakesOf = ({ chips }, chip) =>
  Object.entries(chips).map(([spot, count]) => ({ spot, stake: count * chip }));

/** @type {(offer: Offer) => string[]} */
export const pocketsOf = ({ chips }) =>
  Object.keys(chips).flatMap((spot) => ruleSet.spots[spot].pockets);

/** @type {(name: string, chips: Offer["chips"]) => Offer} */
function spread(name, chips) {
  const count = Object.values(chips).reduce((sum, onSpot) => sum + onSpot);
  return {
    name,
    terms: fill(ngettext("%(count)s chip", "%(count)s chips", count), { count }),
    chips,
  };
}
