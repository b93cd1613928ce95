/** The deal as a timetable, and what lies on the felt at any moment of it. No clock, no page. */
import { pointsOf, reasonOf } from "./reasons.js";

/** @import { Coup, Layout, Side } from "./names.js" */

/**
 * @typedef {object} Move one of the croupier's
 * @property {number} at the share of the deal that has passed by then
 * @property {"deal" | "turn" | "explain"} does
 * @property {Side} side
 *
 * @typedef {object} ShownHand
 * @property {(string | null)[]} cards null for one face down
 * @property {number | null} total of those face up
 * @property {boolean} isPair
 * @property {string} reason
 */

/** @typedef {[beat: number, does: Move["does"], side: Side]} Beat */

/**
 * The server allows a beat for each card, so the pace does not tell how many are to come.
 * @type {Beat[]}
 */
const OPENING = [
  [0, "deal", "player"],
  [0.22, "deal", "banker"],
  [0.44, "deal", "player"],
  [0.66, "deal", "banker"],
  [1.15, "turn", "player"],
  [1.7, "turn", "player"],
  [2.3, "turn", "banker"],
  [2.85, "turn", "banker"],
  [3.15, "explain", "player"],
];

/** @type {(coup: Coup) => Move[]} */
export function movesOf({ player_cards, banker_cards }) {
  const beats = [...OPENING];
  let cards = 4;
  /** @param {Side} side */
  const draw = (side) => {
    beats.push([cards - 0.05, "deal", side], [cards + 0.4, "turn", side]);
    cards += 1;
  };
  if (player_cards.length > 2) draw("player");
  beats.push([cards - 0.45, "explain", "banker"]);
  if (banker_cards.length > 2) draw("banker");
  return beats.map(([beat, does, side]) => ({ at: beat / cards, does, side }));
}

/** @type {(side: Side, coup: Coup, made: Move[], layout: Layout) => ShownHand} */
export function handAfter(side, coup, made, layout) {
  /** @type {(does: Move["does"]) => number} */
  const count = (does) => made.filter((move) => move.side === side && move.does === does).length;
  /** @type {string[]} */
  const faceUp = coup[`${side}_cards`].slice(0, count("turn"));
  return {
    cards: Array.from({ length: count("deal") }, (_, place) => faceUp[place] ?? null),
    total: faceUp.length ? pointsOf(faceUp) : null,
    isPair: faceUp.length >= 2 && coup.pairs.includes(side),
    reason: count("explain") ? reasonOf(side, coup, layout, faceUp.length > 2) : "",
  };
}
