/** The player's bets in this round: placing them, taking them back, and playing them again. */
import { fromWire, toWire } from "../../casino/js/money.js";
import { betsAsSent, mountBetButton, sendBet, withdraw } from "../js/betting.js";
import { ruleSet } from "./rules.js";

/** @import { Table } from "../js/table.js" */

/** @typedef {{spot: string, stake: number}} Stake */

/** @type {(stakes: Stake[]) => Map<string, number>} */
export function stakesBySpot(stakes) {
  const totals = new Map();
  for (const { spot, stake } of stakes) totals.set(spot, (totals.get(spot) ?? 0) + stake);
  return totals;
}

/**
 * One command, so the stakes are accepted or refused together.
 * @type {(table: Table, stakes: Stake[]) => void}
 */
export function placeBet(table, stakes) {
  const bets = [...stakesBySpot(stakes)].map(([spot, stake]) => ({ spot, stake: toWire(stake) }));
  sendBet(table, { bets });
}

/** @type {(table: Table) => Stake[]} */
const lastBets = (table) =>
  (table.last?.bets ?? [])
    .filter(({ spot }) => spot in ruleSet.spots)
    .map(({ spot, stake }) => ({ spot, stake: fromWire(stake) }));

/** @param {Table} table */
export function mountBetButtons(table) {
  const hasBets = () => betsAsSent(table).length > 0;
  const canRepeat = () => !hasBets() && lastBets(table).length > 0;
  mountBetButton(table, "undo", hasBets, () => withdraw(table, betsAsSent(table).slice(-1)));
  mountBetButton(table, "clear", hasBets, () => withdraw(table, betsAsSent(table)));
  mountBetButton(table, "repeat", canRepeat, () => placeBet(table, lastBets(table)));
  mountBetButton(table, "double", hasBets, () => placeBet(table, betsAsSent(table)));
}
