/** The fruits, drawn again for "Check this round". */
import { fill, gettext } from "../../casino/js/i18n.js";
import { drawFruits, FRUITS, inWords } from "./fruits.js";

/** @import { Redraw } from "../fairness/checks.js" */

const MOST_CELLS = 9;

/** @type {Redraw["recorded"]} */
export const recorded = ({ plays = [] }) => plays.flat();

/** @type {Redraw["redraw"]} */
export async function redraw({ machine: { cells } }, chance) {
  if (!(cells >= 1 && cells <= MOST_CELLS)) return null;
  const fruits = [];
  while (fruits.length < cells) fruits.push(FRUITS[await chance.below(FRUITS.length)]);
  return fruits;
}

/** @type {Redraw["agreement"]} */
export const agreement = () =>
  gettext("Drawn again from the secret and the seed, the fruits are the ones recorded.");

/** @type {Redraw["difference"]} */
export const difference = (place, recorded, drawn) =>
  fill(gettext("Cell %(place)s has %(recorded)s in the record, but the draw gives %(drawn)s."), {
    place,
    recorded: inWords([recorded]) || recorded,
    drawn: inWords([drawn]) || drawn,
  });

/** @type {Redraw["picture"]} */
export const picture = drawFruits;
