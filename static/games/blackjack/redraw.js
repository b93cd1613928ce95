/** The deal, done again for "Check this round". */
import { recorded, shuffledAndCut } from "../cards/redraw.js";

/** @import { Redraw } from "../fairness/checks.js" */

export { agreement, difference, picture, recorded } from "../cards/redraw.js";

/** Not taken from the server, whose word is what is being checked. */
const DECKS = { house: 1, classic: 6 };

/** @type {Redraw["redraw"]} */
export async function redraw(record, chance) {
  if (!Object.keys(DECKS).includes(record.rules)) return null;
  const pack = await shuffledAndCut(DECKS[record.rules], chance);
  const firstDeal = 2 * (record.stakes.length + 1); // a record cannot pass by leaving cards out
  return pack.slice(0, Math.max(firstDeal, recorded(record).length));
}
