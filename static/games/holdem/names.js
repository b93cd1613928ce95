/** Hands and pots by name. */
import { fill, gettext, pgettext } from "../../casino/js/i18n.js";

/** @import { Award, Holding } from "./shapes.js" */

/** @type {Record<string, [one: string, several: string]>} */
const RANKS = {
  2: [gettext("two"), gettext("twos")],
  3: [gettext("three"), gettext("threes")],
  4: [gettext("four"), gettext("fours")],
  5: [gettext("five"), gettext("fives")],
  6: [gettext("six"), gettext("sixes")],
  7: [gettext("seven"), gettext("sevens")],
  8: [gettext("eight"), gettext("eights")],
  9: [gettext("nine"), gettext("nines")],
  T: [gettext("ten"), gettext("tens")],
  J: [gettext("jack"), gettext("jacks")],
  Q: [gettext("queen"), gettext("queens")],
  K: [gettext("king"), gettext("kings")],
  A: [gettext("ace"), gettext("aces")],
};

/** @type {Record<string, [brief: string, full: string]>} as games/holdem/naming.py has them */
const NAMES = {
  "high-card": [pgettext("poker hand", "High card"), gettext("High card, %(highest)s")],
  pair: [pgettext("poker hand", "Pair"), gettext("One pair, %(first)s")],
  "two-pair": [pgettext("poker hand", "Two pair"), gettext("Two pair, %(first)s and %(second)s")],
  "three-of-a-kind": [pgettext("poker hand", "Trips"), gettext("Three of a kind, %(first)s")],
  straight: [pgettext("poker hand", "Straight"), gettext("Straight, %(lowest)s to %(highest)s")],
  flush: [pgettext("poker hand", "Flush"), gettext("Flush, %(highest)s high")],
  "full-house": [
    pgettext("poker hand", "Full house"),
    gettext("Full house, %(first)s full of %(second)s"),
  ],
  "four-of-a-kind": [pgettext("poker hand", "Quads"), gettext("Four of a kind, %(first)s")],
  "straight-flush": [
    pgettext("poker hand", "Straight flush"),
    gettext("Straight flush, %(lowest)s to %(highest)s"),
  ],
  "royal-flush": [pgettext("poker hand", "Royal flush"), pgettext("poker hand", "Royal flush")],
};

/** @type {(holding: Holding) => string} */
export const briefNameOf = ({ category }) => NAMES[category][0];

/** @type {(holding: Holding) => string} */
export const nameOf = ({ category, ranks }) =>
  fill(NAMES[category][1], {
    highest: RANKS[ranks[0]][0],
    lowest: RANKS[ranks[ranks.length - 1]][0],
    first: RANKS[ranks[0]][1],
    second: RANKS[ranks[1]]?.[1],
  });

/**
 * What a pot was won with.
 * @type {(award: Award) => string}
 */
export function winningHand({ holding, kicker }) {
  if (!holding) return gettext("Everyone else folded");
  if (!kicker) return nameOf(holding);
  return fill(gettext("%(hand)s, %(rank)s kicker"), {
    hand: nameOf(holding),
    rank: RANKS[kicker][0],
  });
}

/**
 * Where the winner's name must fit beside it.
 * @type {(number: number, pots: number) => string}
 */
export function briefPotName(number, pots) {
  if (pots === 1) return potName(number, pots);
  if (number === 0) return pgettext("on the felt", "Main pot");
  if (pots === 2) return pgettext("on the felt", "Side pot");
  return fill(pgettext("on the felt", "Side pot %(number)s"), { number });
}

/** @type {(first: number, last: number) => string} */
export const runName = (first, last) =>
  first === 0
    ? fill(pgettext("on the felt", "Main pot + %(last)s"), { last })
    : fill(pgettext("on the felt", "Side pots %(first)s–%(last)s"), { first, last });

/** @type {(number: number, pots: number) => string} */
export function potName(number, pots) {
  if (pots === 1) return pgettext("poker", "Pot");
  if (number === 0) return pgettext("poker", "Main pot");
  if (pots === 2) return pgettext("poker", "Side pot");
  return fill(pgettext("poker", "Side pot %(number)s"), { number });
}
