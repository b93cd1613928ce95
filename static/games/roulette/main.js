/** The roulette table's page. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { show } from "../../casino/js/money.js";
import { betsAsSent, totalOf } from "../js/betting.js";
import { find } from "../js/dom.js";
import { mountReadyButton } from "../js/seats.js";
import { mountTable } from "../js/shell.js";
import { accompany } from "../js/sounds.js";
import { Tray } from "../js/tray.js";
import { mountBetButtons } from "./bets.js";
import { Felt } from "./felt.js";
import { pocketName } from "./names.js";
import { mountRecent } from "./recent.js";
import { ruleSet } from "./rules.js";
import { mountShow } from "./show.js";
import { mountSlip, verdict } from "./slip.js";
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

/** @type {(table: Table) => string} */
function bettingDetail(table) {
  const { you, seats, clock } = table.state;
  if (you.ready)
    return fill(gettext("%(ready)s of %(count)s ready"), {
      ready: seats.ready,
      count: seats.count,
    });
  const lastRound = table.finished && verdict(table.finished.you);
  return atStake(table) || lastRound || (clock ? "" : gettext("A bet starts the clock"));
}

/**
 * Only what the table has accepted: a bet on its way may yet come too late.
 * @type {(table: Table) => string}
 */
function atStake(table) {
  const bets = betsAsSent(table);
  const total = totalOf(bets.filter(({ pending }) => !pending));
  if (table.phase === "betting" && bets.some(({ pending }) => pending))
    return gettext("Sending your bet…");
  return total ? fill(gettext("%(stake)s at stake"), { stake: show(total) }) : "";
}

const table = mountTable({
  rules: ruleSet.rules,
  call,
  recall: ({ pocket }) => ({ detail: pocketName(pocket) }),
});
new Wheel(table);
new Felt(table, new Tray(table));
mountBetButtons(table);
mountReadyButton(table, find('[data-action="ready"]'));
mountRecent(table);
mountShow(table);
mountSlip(table);
accompany(table, ball);
table.open();
