/** The line under the spots: what rounding costs a bet of the player's, or else how to play. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { betsAsSent } from "../js/betting.js";
import { DENOMINATIONS } from "../js/chips.js";
import { find, setText, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { rounding, roundingNote } from "../spots/rounding.js";
import { layout } from "./layout.js";

/** @import { Table } from "../js/table.js" */
/** @import { Limits } from "../spots/rounding.js" */

const PRICE = layout.spots.banker;

/** @param {Table} table */
export function mountSmallPrint(table) {
  const line = find(".small-print");
  const tell = whenChanged((/** @type {string} */ text) => void (text && announce(text)));
  table.watch(() => {
    const warning = table.takesBets ? warningFor(table) : "";
    setText(line, warning || guidance(table));
    line.classList.toggle("warning", warning !== "");
    tell(warning);
  });
}

/** @type {(table: Table) => string} */
const guidance = ({ recent, revealing, result }) =>
  recent.length > 0 && !revealing && !result
    ? gettext("Those are the last coup’s cards. The hand nearer to 9 wins.")
    : gettext("The hand nearer to 9 wins. A tie returns bets on either.");

/**
 * Each tap is a bet that is paid on its own, so topping a stake up would not help: a chip is named.
 * @type {(table: Table) => string}
 */
function warningFor(table) {
  const stake = betsAsSent(table)
    .filter(({ spot, stake }) => spot === "banker" && rounding(PRICE, stake).lost)
    .pop()?.stake;
  if (!stake) return "";
  const limits = /** @type {Limits} */ (table.state.settings);
  const [min, max] = [limits.min_stake, limits.max_stake].map(fromWire);
  const chip = DENOMINATIONS.find(
    (value) => value >= min && value <= max && !rounding(PRICE, value).lost,
  );
  if (!chip) return roundingNote(PRICE, stake, limits);
  const words = gettext(
    "On Banker, %(stake)s wins %(win)s, rounded down. Chips of %(chip)s and up are paid in full.",
  );
  const { win } = rounding(PRICE, stake);
  return fill(words, { stake: show(stake), win: show(win), chip: show(chip) });
}
