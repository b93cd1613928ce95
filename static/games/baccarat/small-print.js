/** The line under the spots: what rounding costs a bet of the player's, or else how to play. */
import { gettext } from "../../casino/js/i18n.js";
import { betsAsSent } from "../js/betting.js";
import { find, setText, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { roundingNote } from "../spots/rounding.js";
import { layout } from "./layout.js";

/** @import { Table } from "../js/table.js" */

/** @param {Table} table */
export function mountSmallPrint(table) {
  const line = find(".small-print");
  const draw = whenChanged((/** @type {string} */ warning) => {
    setText(line, warning || gettext("The hand nearer to 9 wins. A tie returns bets on either."));
    line.classList.toggle("warning", warning !== "");
    if (warning) announce(warning);
  });
  table.watch(() => draw(table.takesBets ? warningFor(table) : ""));
}

/** @type {(table: Table) => string} */
function warningFor(table) {
  const limits = /** @type {import("../spots/rounding.js").Limits | null} */ (table.state.settings);
  const latest = betsAsSent(table)
    .map(({ spot, stake }) => roundingNote(layout.spots[spot], stake, limits))
    .filter(Boolean)
    .pop();
  return latest ? `${gettext("Each bet on Banker is paid apart.")} ${latest}` : "";
}
