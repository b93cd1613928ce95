/** The spin, drawn again for "Check this round". */
import { fill, gettext } from "../../casino/js/i18n.js";

/** @import { Redraw } from "../fairness/checks.js" */

/** Not taken from the server, whose word is what is being checked. */
const POCKETS = { house: 37, "house-00": 38, european: 37, french: 37, american: 38 };
const DOUBLE_ZERO = 37;

/** @type {Redraw["recorded"]} */
export const recorded = ({ pocket }) => (pocket ? [pocket] : []);

/** @type {Redraw["redraw"]} */
export async function redraw({ rules }, chance) {
  if (!Object.keys(POCKETS).includes(rules)) return null;
  const number = await chance.below(POCKETS[rules]);
  return [number === DOUBLE_ZERO ? "00" : String(number)];
}

/** @type {Redraw["agreement"]} */
export const agreement = ([pocket]) =>
  fill(
    gettext("Spun again from the secret and the seeds, the ball lands on %(pocket)s, as recorded."),
    { pocket },
  );

/** @type {Redraw["difference"]} */
export const difference = (_, recorded, drawn) =>
  fill(gettext("The record has the ball on %(recorded)s, but the draw gives %(drawn)s."), {
    recorded,
    drawn,
  });
