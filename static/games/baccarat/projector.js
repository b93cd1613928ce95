/** Baccarat on the projector: the table's own hands, spots and roads, with nothing to press. */
import { gettext } from "../../casino/js/i18n.js";
import { mountProjector } from "../../nights/projector.js";
import { mountStacks } from "../spots/buttons.js";
import { onTheTable, stakesByPlayer } from "../spots/status.js";
import { fateOf, printCloth } from "./cloth.js";
import { mountCoup } from "./coup.js";
import { layout } from "./layout.js";
import { resultName } from "./names.js";
import { mountScoreboard } from "./scoreboard.js";

/** @import { Call } from "../js/shell.js" */
/** @import { Table } from "../js/table.js" */

/** @type {(table: Table) => Call} */
function call(table) {
  const { result, revealing } = table;
  if (!result) {
    const headline = revealing ? gettext("No more bets") : gettext("Place your bets");
    return { headline, detail: onTheTable(table) };
  }
  const detail = result.winners.length ? "" : gettext("No winners this time");
  return { headline: resultName(result), detail };
}

const table = mountProjector({ rules: layout.rules, call, stakes: stakesByPlayer });
printCloth();
mountStacks(table, fateOf);
mountCoup(table);
mountScoreboard(table);
table.open();
