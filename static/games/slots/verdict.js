/** What came of a play, in words. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { showBrief } from "../js/brief.js";
import { price } from "./settings.js";

/** @import { Result } from "../js/protocol.js" */

/**
 * A return no larger than the stake is never celebrated.
 * @type {(prize: string) => boolean}
 */
export const isWin = (prize) => fromWire(prize) > price;

/** @type {(result: Result) => string} */
export function verdict({ prize, withheld }) {
  if (withheld) {
    const amount = showBrief(fromWire(withheld.prize));
    return fill(gettext("Prize of %(amount)s withheld"), { amount });
  }
  const amount = show(fromWire(prize));
  if (isWin(prize)) return fill(gettext("You win %(amount)s"), { amount });
  return fromWire(prize) ? fill(gettext("%(amount)s comes back"), { amount }) : gettext("No prize");
}

/**
 * Why the prize was withheld, if it was. The template has the words, as each mode brings its own.
 * @type {(result: Result) => string}
 */
export const objectionTo = ({ withheld }) =>
  (withheld && document.querySelector(`[data-objection="${withheld.reason}"]`)?.textContent) ?? "";
