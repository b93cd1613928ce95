/** What the croupier says of the stakes, under the headline. */
import { fill, gettext, ngettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { betsAsSent, totalOf } from "../js/betting.js";
import { showBrief } from "../js/brief.js";
import { verdictOn } from "../js/outcome.js";
import { decidedOf } from "../js/state.js";

/** @import { Named } from "../../nights/names.js" */
/** @import { You } from "../js/protocol.js" */
/** @import { Table } from "../js/table.js" */

/**
 * Nothing, if the result decided no bet of theirs.
 * @type {(you: You) => string}
 */
export const verdict = (you) => (decidedOf(you) === 0 ? "" : verdictOn(you.net));

/**
 * Only what the table has accepted: a bet on its way may yet come too late.
 * @type {(table: Table) => string}
 */
export function atStake(table) {
  const bets = betsAsSent(table);
  const total = totalOf(bets.filter(({ pending }) => !pending));
  if (table.phase === "betting" && bets.some(({ pending }) => pending)) {
    return gettext("Sending your bet…");
  }
  return total ? fill(gettext("%(stake)s at stake"), { stake: show(total) }) : "";
}

/** @type {(table: Table) => string} */
export function bettingDetail(table) {
  const { you, seats, clock } = table.state;
  const { ready, count } = seats;
  if (you.ready) return fill(gettext("%(ready)s of %(count)s ready"), { ready, count });
  const lastRound = table.finished && verdict(table.finished.you);
  return atStake(table) || lastRound || (clock ? "" : gettext("A bet starts the clock"));
}

/**
 * For a projector: everyone's chips together.
 * @type {(table: Table) => string}
 */
export function onTheTable({ state: { view, seats } }) {
  const total = Object.values(view.spots ?? {}).reduce((sum, stake) => sum + fromWire(stake), 0);
  if (!total) return gettext("A bet starts the clock");
  const words = ngettext(
    "%(count)s player · %(stake)s on the table",
    "%(count)s players · %(stake)s on the table",
    seats.count,
  );
  return fill(words, { count: seats.count, stake: showBrief(total) });
}

/**
 * For a projector: whose they are.
 * @type {(table: Table) => Named[]}
 */
export const stakesByPlayer = ({ state: { view } }) =>
  (view.players ?? []).map(
    (/** @type {{player: string, staked: string}} */ { player, staked }) => ({
      player,
      figure: showBrief(fromWire(staked)),
    }),
  );
