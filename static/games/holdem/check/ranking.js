/** What a poker hand is worth. Not taken from the server, whose word is what is being checked. */

const RANKS = "23456789TJQKA";
const HAND = 5;
const WHEEL = "12,3,2,1,0";

/** Worst first. Beside straights and flushes, a hand is how many it has of each rank. */
const KINDS = ["11111", "2111", "221", "311", "straight", "flush", "32", "41", "straight flush"];

/**
 * Of the best five. The higher wins.
 * @type {(cards: string[]) => number}
 */
export function strength(cards) {
  if (cards.length === HAND) return strengthOfFive(cards);
  return Math.max(...cards.map((left) => strength(cards.filter((card) => card !== left))));
}

/** @type {(cards: string[]) => number} */
function strengthOfFive(cards) {
  const heights = cards.map(([rank]) => RANKS.indexOf(rank));
  const alike = (/** @type {number} */ height) => heights.filter((each) => each === height).length;
  const ranks = [...new Set(heights)].sort((a, b) => alike(b) - alike(a) || b - a);
  const isWheel = String(ranks) === WHEEL;
  const isStraight = isWheel || (ranks.length === HAND && ranks[0] - ranks[HAND - 1] === HAND - 1);
  const isFlush = cards.every(([, suit]) => suit === cards[0][1]);
  const run = [isStraight && "straight", isFlush && "flush"].filter(Boolean).join(" ");
  const kind = KINDS.indexOf(run || ranks.map(alike).join(""));
  const deciding = isWheel ? ranks.slice(1) : ranks;
  return cards.reduce((worth, _, at) => worth * RANKS.length + (deciding[at] ?? 0), kind);
}
