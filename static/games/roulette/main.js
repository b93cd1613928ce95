/** The roulette table's page. */
import { gettext } from "../../casino/js/i18n.js";
import { find } from "../js/dom.js";
import { mountReadyButton } from "../js/seats.js";
import { mountTable } from "../js/shell.js";
import { accompany } from "../js/sounds.js";
import { Tray } from "../js/tray.js";
import { mountBetButtons } from "../spots/bets.js";
import { mountSlip } from "../spots/slip.js";
import { atStake, bettingDetail, verdict } from "../spots/status.js";
import { Felt } from "./felt.js";
import { pocketName } from "./names.js";
import { mountRecent } from "./recent.js";
import { ruleSet } from "./rules.js";
import { mountShow } from "./show.js";
import { SLIP } from "./slip.js";
import { ball } from "./sounds.js";
import { Wheel } from "./wheel.js";

/** @import { Call } from "../js/shell.js" */
/** @import { Table } from "../js/table.js" */

/** @type {(table: Table) => Call} */
function call(table) {
  const { phase, finished } = table;
  if (phase === "settled" && finished) {
    return { headline: pocketName(finished.result.pocket), detail: verdict(finished.you) };
  }
  if (phase === "revealing") return { headline: gettext("No more bets"), detail: atStake(table) };
  return { headline: gettext("Place your bets"), detail: bettingDetail(table) };
}

const table = mountTable({
  rules: ruleSet.rules,
  call,
  recall: ({ pocket }) => ({ detail: pocketName(pocket) }),
});
new Wheel(table);
new Felt(table, new Tray(table));
mountBetButtons(table, (last) => last.filter(({ spot }) => spot in ruleSet.spots));
mountReadyButton(table, find('[data-action="ready"]'));
mountRecent(table);
mountShow(table);
mountSlip(table, SLIP);
accompany(table, ball);
table.open();
