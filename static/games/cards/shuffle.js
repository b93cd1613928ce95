/** The shuffle and the cut. The twin of games/cards/pack.py. */

/** @import { Chance } from "../fairness/chance.js" */

export const DECK = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/**
 * The pack from the top down.
 * @type {(decks: number, chance: Chance) => Promise<string[]>}
 */
export async function shuffledAndCut(decks, chance) {
  const cards = Array(decks).fill(DECK).flat();
  for (let last = cards.length - 1; last > 0; last--) {
    const other = await chance.below(last + 1);
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  const depth = 1 + (await chance.below(cards.length - 1));
  return [...cards.slice(depth), ...cards.slice(0, depth)];
}
