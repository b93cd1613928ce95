/** A slot machine's page. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { sellsChips } from "../js/buying.js";
import { mountTable } from "../js/shell.js";
import { accompany } from "../js/sounds.js";
import { mountCabinet } from "./cabinet.js";
import { mountControls } from "./controls.js";
import { mountFeed } from "./feed.js";
import { advance, awaited, creditOf, faceOf, lastResult } from "./machine.js";
import { mountReels } from "./reels.js";
import { fits, price } from "./settings.js";
import { reels } from "./sounds.js";
import { verdict } from "./verdict.js";

/** @import { Command, Result } from "../js/protocol.js" */
/** @import { Call } from "../js/shell.js" */
/** @import { Table } from "../js/table.js" */

/** @type {(table: Table) => Call} */
function call(table) {
  if (table.revealing) return { headline: gettext("The reels are turning"), detail: "" };
  const command = awaited(table);
  if (command) return { headline: errand(command), detail: "" };
  const result = lastResult(table);
  return { headline: result ? verdict(result) : greeting(table), detail: nextStep(table) };
}

/** @type {(command: Command) => string} */
function errand({ type, amount }) {
  if (type === "play") return gettext("Sending your play…");
  if (type === "collect") return gettext("Collecting…");
  return fill(gettext("Inserting %(amount)s…"), { amount: show(fromWire(amount)) });
}

/** @type {(table: Table) => string} */
const greeting = (table) =>
  faceOf(table).stopped ? gettext("Out of service") : gettext("Try your luck");

/** @type {(table: Table) => string} */
function nextStep(table) {
  if (faceOf(table).stopped) {
    return creditOf(table) > 0
      ? gettext("Stopped. You can still collect your credit")
      : gettext("Try another in the lobby");
  }
  if (creditOf(table) >= price) return gettext("Play, or collect your credit");
  if (!isOutOfChips(table)) return gettext("Insert chips to play");
  return sellsChips ? gettext("Buy chips to play") : gettext("Too few chips to play");
}

/** Not while the reels turn, as they may yet pay, or while chips are on their way in or out. */
const isOutOfChips = (/** @type {Table} */ table) =>
  table.chips !== null &&
  !table.revealing &&
  !awaited(table) &&
  table.chips + creditOf(table) < price;

const recall = (/** @type {Result} */ result) => ({ headline: verdict(result) });

const table = mountTable({ fits, call, recall, advance, isOutOfChips });
mountReels(table);
mountCabinet(table);
mountControls(table);
mountFeed(table);
accompany(table, reels);
table.open();
