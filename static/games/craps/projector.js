/** Craps on the projector: the table's own dice and layout, with nothing to press. */
import { gettext } from "../../casino/js/i18n.js";
import { mountProjector } from "../../nights/projector.js";
import { mountStacks } from "../spots/buttons.js";
import { onTheTable, stakesByPlayer } from "../spots/status.js";
import { advance } from "./carry.js";
import { mountCloth } from "./cloth.js";
import { mountRolls } from "./rolls.js";
import { fateOf, layout } from "./rules.js";
import { mountThrow } from "./throw.js";
import { isEnding, rollName } from "./words.js";

/** @import { Call } from "../js/shell.js" */
/** @import { Table } from "../js/table.js" */

/** @type {(table: Table) => Call} */
function call(table) {
  const { result, takesBets } = table;
  if (result) return { headline: rollName(result), detail: "" };
  const isOpen = takesBets && !isEnding(table);
  const headline = isOpen ? gettext("Place your bets") : gettext("No more bets");
  return { headline, detail: onTheTable(table) };
}

const table = mountProjector({ rules: layout.rules, call, advance, stakes: stakesByPlayer });
mountThrow(table);
mountCloth(table);
mountStacks(table, fateOf);
mountRolls(table);
table.open();
