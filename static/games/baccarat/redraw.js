/** The deal, done again for "Check this round". The tableau says how many cards it takes. */
import { shuffledAndCut } from "../cards/redraw.js";

/** @import { Redraw } from "../fairness/checks.js" */

export { agreement, difference, picture, recorded } from "../cards/redraw.js";

/** None of this is taken from the server, whose word is what is being checked. */
const DECKS = new Map([["punto-banco", 8]]);
const NATURAL = 8;
const HIGHEST_TO_DRAW = 5;
/** By the banker's total: the points of the player's third card on which the banker draws. */
const BANKER_DRAWS = [...Array(3).fill("0123456789"), "012345679", "234567", "4567", "67", ""];

/** @type {(...cards: string[]) => number} */
const totalOf = (...cards) =>
  cards.reduce((sum, [rank]) => sum + "A23456789".indexOf(rank) + 1, 0) % 10;

/** @type {(pack: string[]) => number} */
export function cardsTaken(pack) {
  const [player, banker] = [totalOf(pack[0], pack[2]), totalOf(pack[1], pack[3])];
  if (Math.max(player, banker) >= NATURAL) return 4;
  if (player > HIGHEST_TO_DRAW) return banker > HIGHEST_TO_DRAW ? 4 : 5;
  return BANKER_DRAWS[banker].includes(String(totalOf(pack[4]))) ? 6 : 5;
}

/** @type {Redraw["redraw"]} */
export async function redraw({ rules }, chance) {
  const decks = DECKS.get(rules);
  if (!decks) return null;
  const pack = await shuffledAndCut(decks, chance);
  return pack.slice(0, cardsTaken(pack));
}
