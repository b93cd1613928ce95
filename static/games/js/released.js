/** Says why the table has given back the bets that could be taken back. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { notify } from "./notices.js";

/** @import { Table } from "./table.js" */

/** @type {Record<string, string>} */
const CAUSES = {
  absent: gettext("%(amount)s came back to your chips, because you left your seat or went quiet."),
  reminder: gettext("%(amount)s came back to your chips, because the reminder went unanswered."),
  closing: gettext("%(amount)s came back to your chips, because the table is closing."),
  bank: gettext("%(amount)s came back to your chips, because the bank can no longer cover it."),
};

/** @param {Table} table */
export function mountReleases(table) {
  table.on("released", ({ amount, cause }) => {
    const words = fill(CAUSES[cause], { amount: show(fromWire(amount)) });
    notify(words);
    // The reminder lies over the notices, and hides them from a screen reader.
    const reminder = document.querySelector("dialog.reminder[open] [role=alert]");
    if (reminder) reminder.textContent = words;
  });
}
