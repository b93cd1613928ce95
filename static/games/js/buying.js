/** Buying chips without leaving the table. */
import { buyInPlace } from "../../cashier/js/buy.js";
import { closeDialog, openDialog } from "../../casino/js/dialogs.js";
import { fromWire } from "../../casino/js/money.js";
import { find } from "./dom.js";
import { notify } from "./notices.js";

/** @import { Table } from "./table.js" */

/** A night's tables sell none. */
export const sellsChips = document.querySelector("dialog.buying") !== null;

/**
 * @param {Table} table
 * @param {(table: Table) => boolean} [isOutOfChips] whether to invite the player to buy
 */
export function mountBuying(table, isOutOfChips = cannotBet) {
  table.watch(() => find(".rail").classList.toggle("out-of-chips", isOutOfChips(table)));
  if (!sellsChips) return;
  /** @type {HTMLDialogElement} */
  const dialog = find("dialog.buying");
  for (const button of document.querySelectorAll("[data-open-buying]")) {
    button.addEventListener("click", () => openDialog(dialog));
  }
  find("[data-close]", dialog).addEventListener("click", () => closeDialog(dialog));
  buyInPlace(find("form", dialog), (message) => {
    closeDialog(dialog);
    notify(message);
  });
}

/** Not while there are bets in play: the player may take them back, or win. */
function cannotBet(/** @type {Table} */ { chips, phase, state: { settings, you } }) {
  const inPlay = you.bets.some(({ standing }) => phase !== "settled" || standing);
  return settings !== null && chips !== null && chips < fromWire(settings.min_stake) && !inPlay;
}
