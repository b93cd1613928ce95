/** The shuffle and the cut, done again for "Check this round". A card game adds only `redraw`. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { html } from "../js/dom.js";
import { cardName, drawCard } from "./playing-card.js";

/** @import { Chance } from "../fairness/chance.js" */
/** @import { Redraw } from "../fairness/checks.js" */

const DECK = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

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

/** @type {Redraw["recorded"]} */
export const recorded = ({ cards = [] }) => cards;

/** @type {Redraw["agreement"]} */
export const agreement = () =>
  gettext(
    "Shuffled and cut again from the secret and the seeds, the pack deals the recorded cards, in this order.",
  );

/** @type {Redraw["difference"]} */
export const difference = (place, recorded, drawn) =>
  fill(gettext("Card %(place)s is %(recorded)s in the record, but the shuffle gives %(drawn)s."), {
    place,
    recorded: nameOf(recorded),
    drawn: nameOf(drawn),
  });

/** @type {Redraw["picture"]} */
export const picture = (cards) => html("div", { class: "dealt-again" }, ...cards.map(drawCard));

/** An altered record may hold anything. */
const nameOf = (/** @type {string} */ text) => (DECK.includes(text) ? cardName(text) : text);
