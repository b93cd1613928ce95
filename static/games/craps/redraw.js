/** The throw, drawn again for "Check this round". */
import { fill, gettext } from "../../casino/js/i18n.js";
import { drawDice } from "./die.js";

/** @import { Redraw } from "../fairness/checks.js" */

/** Not taken from the server, whose word is what is being checked. */
const RULE_SETS = ["standard"];
const FACES = 6;

/** @type {Redraw["recorded"]} */
export const recorded = ({ dice = [] }) => dice.map(String);

/** @type {Redraw["redraw"]} */
export async function redraw({ rules }, chance) {
  if (!RULE_SETS.includes(rules)) return null;
  const first = await chance.below(FACES);
  const second = await chance.below(FACES);
  return [String(1 + first), String(1 + second)];
}

/** @type {Redraw["agreement"]} */
export const agreement = ([first, second]) =>
  fill(
    gettext(
      "Thrown again from the secret and the seeds, the dice show %(first)s and %(second)s, as recorded.",
    ),
    { first, second },
  );

/** @type {Redraw["difference"]} */
export const difference = (place, recorded, drawn) =>
  fill(gettext("Die %(place)s shows %(recorded)s in the record, but the draw gives %(drawn)s."), {
    place,
    recorded,
    drawn,
  });

/** @type {Redraw["picture"]} */
export const picture = drawDice;
