/**
 * What cards make. The server ranks only the whole board, which the page may still be dealing, so
 * the hands on the way there are named from here. It decides nothing.
 */

/** @import { Holding } from "./shapes.js" */

const RANKS = "23456789TJQKA";
const WHEEL = "A5432";
const CARDS_IN_A_HAND = 5;

/** Weakest first, each with how many of its ranks its name gives. */
const NAMED_RANKS = new Map([
  ["high-card", 1],
  ["pair", 1],
  ["two-pair", 2],
  ["three-of-a-kind", 1],
  ["straight", 1],
  ["flush", 1],
  ["full-house", 2],
  ["four-of-a-kind", 1],
  ["straight-flush", 1],
  ["royal-flush", 1],
]);
const CATEGORIES = [...NAMED_RANKS.keys()];

/** @type {Record<string, string>} by the sizes of the two largest sets of a rank */
const SETS = {
  41: "four-of-a-kind",
  32: "full-house",
  31: "three-of-a-kind",
  22: "two-pair",
  21: "pair",
};

/**
 * The best five of two to seven cards.
 * @type {(cards: string[]) => Holding}
 */
export function holdingOf(cards) {
  if (cards.length <= CARDS_IN_A_HAND) return classify(cards);
  return best(cards.map((spare) => holdingOf(cards.filter((card) => card !== spare))));
}

/**
 * The rank by which a hand beat the best of these, where both have the same name.
 * @type {(winner: Holding, losers: Holding[]) => string | null}
 */
export function kickerOf(winner, losers) {
  const rivals = losers.filter(({ category }) => category === winner.category);
  if (rivals.length === 0) return null;
  const at = firstDifference(winner, best(rivals));
  return at >= Number(NAMED_RANKS.get(winner.category)) ? winner.ranks[at] : null;
}

/** @type {(holdings: Holding[]) => Holding} */
const best = (holdings) => holdings.reduce((one, other) => (beats(other, one) ? other : one));

/** @type {(one: Holding, other: Holding) => number} */
const firstDifference = (one, other) => one.ranks.findIndex((rank, at) => rank !== other.ranks[at]);

/** @type {(one: Holding, other: Holding) => boolean} */
function beats(one, other) {
  const lead = CATEGORIES.indexOf(one.category) - CATEGORIES.indexOf(other.category);
  if (lead !== 0) return lead > 0;
  const at = firstDifference(one, other);
  return at >= 0 && RANKS.indexOf(one.ranks[at]) > RANKS.indexOf(other.ranks[at]);
}

/** @type {(hand: string[]) => Holding} */
function classify(hand) {
  const alike = (/** @type {string} */ card) => hand.filter(([rank]) => rank === card[0]).length;
  const cards = [...hand].sort(
    (one, other) => alike(other) - alike(one) || RANKS.indexOf(other[0]) - RANKS.indexOf(one[0]),
  );
  const isWheel = cards.map(([rank]) => rank).join("") === WHEEL;
  if (isWheel) cards.push(...cards.splice(0, 1));
  const ranks = [...new Set(cards.map(([rank]) => rank))];
  if (ranks.length < CARDS_IN_A_HAND) {
    const [most, next = 1] = ranks.map(alike);
    return { category: SETS[`${most}${next}`] ?? "high-card", ranks, cards };
  }
  const isFlush = cards.every(([, suit]) => suit === cards[0][1]);
  const isStraight = isWheel || RANKS.includes([...ranks].reverse().join(""));
  if (!isStraight) return { category: isFlush ? "flush" : "high-card", ranks, cards };
  const suited = ranks[0] === "A" ? "royal-flush" : "straight-flush";
  return { category: isFlush ? suited : "straight", ranks, cards };
}
