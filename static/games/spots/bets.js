/** The player's bets on spots: placing them, taking them back, and playing them again. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show, toWire } from "../../casino/js/money.js";
import { betsAsSent, mountBetButton, sendBet, totalOf, withdraw } from "../js/betting.js";
import { announce } from "../js/notices.js";

/** @import { Table } from "../js/table.js" */

/** @typedef {{spot: string, stake: number}} Stake */

/**
 * Bets as the server writes them, or as `betsAsSent` gives them, with stakes in hundredths.
 * @type {(bets: Record<string, any>[]) => Stake[]}
 */
export const stakesIn = (bets) =>
  bets.map(({ spot, stake }) => ({
    spot,
    stake: typeof stake === "string" ? fromWire(stake) : stake,
  }));

/** @type {(stakes: Stake[]) => Map<string, number>} */
export function stakesBySpot(stakes) {
  const totals = new Map();
  for (const { spot, stake } of stakes) totals.set(spot, (totals.get(spot) ?? 0) + stake);
  return totals;
}

/** @type {(table: Table) => Map<string, number>} */
export const yourStakes = (table) => stakesBySpot(stakesIn(betsAsSent(table)));

/**
 * One command, so the stakes are accepted or refused together.
 * @type {(table: Table, stakes: Stake[]) => void}
 */
export function placeBet(table, stakes) {
  const bets = [...stakesBySpot(stakes)].map(([spot, stake]) => ({ spot, stake: toWire(stake) }));
  sendBet(table, { bets });
}

/**
 * All that the player has on the spot, at a game that takes bets back so.
 * @type {(table: Table, spot: string) => void}
 */
export const takeDown = (table, spot) =>
  table.send({ type: "withdraw", round: table.state.round, spot });

/**
 * Undo, Clear, Repeat and, if the page has it, Double. None touches a bet from an earlier round.
 * @param {Table} table
 * @param {(last: Stake[]) => Stake[]} [toRepeat] what Repeat places, given the last round's bets
 */
export function mountBetButtons(table, toRepeat = (last) => last) {
  const fresh = () => betsAsSent(table).filter(({ stood }) => !stood);
  const again = () => toRepeat(stakesIn(table.last?.bets ?? []));
  const hasBets = () => fresh().length > 0;
  const canRepeat = () => table.takesBets && !hasBets() && again().length > 0;
  mountBetButton(table, "undo", hasBets, () => withdraw(table, fresh().slice(-1)));
  mountBetButton(table, "clear", hasBets, () => withdraw(table, fresh()));
  mountBetButton(table, "repeat", canRepeat, () => placeBet(table, again()));
  if (!document.querySelector('[data-action="double"]')) return;
  const canDouble = () => table.takesBets && hasBets();
  mountBetButton(table, "double", canDouble, () => placeBet(table, stakesIn(fresh())));
}

/** @type {(table: Table, spotName: (spot: string) => string) => void} */
export function announceAcceptedBets(table, spotName) {
  table.on("ack", (_, { type, bets }) => {
    if (type !== "bet") return;
    const placed = stakesIn(bets);
    const spots = placed.map(({ spot }) => spotName(spot)).join(", ");
    const stake = show(totalOf(placed));
    announce(fill(gettext("Bet accepted: %(stake)s on %(spots)s"), { stake, spots }));
  });
}
