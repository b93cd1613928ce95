/** A slot machine's page. */
import { gettext } from "../../casino/js/i18n.js";
import { mountTable } from "../js/shell.js";
import { accompany } from "../js/sounds.js";
import { mountCabinet } from "./cabinet.js";
import { mountControls } from "./controls.js";
import { mountFeed } from "./feed.js";
import { advance, creditOf, faceOf, isPlaying, lastResult } from "./machine.js";
import { mountReels } from "./reels.js";
import { fits, price } from "./settings.js";
import { reels } from "./sounds.js";
import { verdict } from "./verdict.js";

/** @import { Result } from "../js/protocol.js" */
/** @import { Call } from "../js/shell.js" */
/** @import { Table } from "../js/table.js" */

/** @type {(table: Table) => Call} */
function call(table) {
  if (isPlaying(table)) return { headline: gettext("The reels are turning"), detail: "" };
  const result = lastResult(table);
  return { headline: result ? verdict(result) : greeting(table), detail: nextStep(table) };
}

/** @type {(table: Table) => string} */
const greeting = (table) =>
  faceOf(table).stopped ? gettext("Out of service") : gettext("Try your luck");

/** @type {(table: Table) => string} */
function nextStep(table) {
  if (faceOf(table).stopped) return gettext("Stopped. You can still collect your credit");
  if (creditOf(table) >= price) return gettext("Play, or collect your credit");
  return isOutOfChips(table) ? gettext("Buy chips to play") : gettext("Insert chips to play");
}

/** Not while the reels turn: they may yet pay. */
const isOutOfChips = (/** @type {Table} */ table) =>
  table.chips !== null && !isPlaying(table) && table.chips + creditOf(table) < price;

const recall = (/** @type {Result} */ result) => ({ headline: verdict(result) });

const table = mountTable({ fits, call, recall, advance, isOutOfChips });
mountReels(table);
mountCabinet(table);
mountControls(table);
mountFeed(table);
accompany(table, reels);
table.open();
