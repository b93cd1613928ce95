/** The shuffle and the cut, done again for "Check this round". A card game adds only `redraw`. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { html } from "../js/dom.js";
import { cardName, drawCard } from "./playing-card.js";
import { DECK, shuffledAndCut } from "./shuffle.js";

/** @import { Redraw } from "../fairness/checks.js" */

export { shuffledAndCut };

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
