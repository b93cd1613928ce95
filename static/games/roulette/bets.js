/** The player's bets in this round: placing them, taking them back, and playing them again. */
import { fromWire, toWire } from "../../casino/js/money.js";
import { sendWager } from "../fairness/wager.js";
import { find, whenChanged } from "../js/dom.js";
import { ruleSet } from "./rules.js";

/** @import { Table } from "../js/table.js" */

/**
 * @typedef {{spot: string, stake: number}} Stake
 * @typedef {Stake & {id: string, pending: boolean}} YourBet with the id of its command
 */

/**
 * The bets as they will be once every command has been accepted, oldest first.
 * @type {(table: Table) => YourBet[]}
 */
export function yourBets({ state, underWay }) {
  const shown = new Set(state.you.bets.map(({ id }) => id));
  const withdrawn = new Set(underWay.map(({ command }) => command.bet));
  const fresh = underWay
    .filter(({ command }) => command.type === "bet" && !shown.has(command.id))
    .flatMap(({ command: { id, bets }, step }) =>
      bets.map((/** @type {object} */ bet) => ({ ...bet, id, pending: step === null })),
    );
  return [...state.you.bets, ...fresh]
    .filter(({ id }) => !withdrawn.has(id))
    .map(({ id, spot, stake, pending = false }) => ({ id, spot, stake: fromWire(stake), pending }));
}

/** @type {(stakes: Stake[]) => Map<string, number>} */
export function stakesBySpot(stakes) {
  const totals = new Map();
  for (const { spot, stake } of stakes) totals.set(spot, (totals.get(spot) ?? 0) + stake);
  return totals;
}

/** @type {(stakes: Stake[]) => number} */
export const totalOf = (stakes) => stakes.reduce((sum, { stake }) => sum + stake, 0);

/**
 * One command, so the stakes are accepted or refused together.
 * @type {(table: Table, stakes: Stake[]) => void}
 */
export function placeBet(table, stakes) {
  const bets = [...stakesBySpot(stakes)].map(([spot, stake]) => ({ spot, stake: toWire(stake) }));
  sendWager(table, { type: "bet", bets });
}

/**
 * Newest first, so that every total on the way down is one that the limits allowed on the way up.
 */
function withdraw(/** @type {Table} */ table, /** @type {YourBet[]} */ bets) {
  for (const bet of new Set(bets.map(({ id }) => id).reverse())) {
    table.send({ type: "withdraw", round: table.state.round, bet });
  }
}

/** @type {(table: Table) => Stake[]} */
const lastBets = (table) =>
  table.memory
    .recall("last-bets", /** @type {Stake[]} */ ([]))
    .filter(({ spot }) => spot in ruleSet.spots);

/** @param {Table} table */
export function mountBetButtons(table) {
  const hasBets = () => yourBets(table).length > 0;
  const canRepeat = () => !hasBets() && lastBets(table).length > 0;
  rememberLastBets(table);
  mountButton(table, "undo", hasBets, () => withdraw(table, yourBets(table).slice(-1)));
  mountButton(table, "clear", hasBets, () => withdraw(table, yourBets(table)));
  mountButton(table, "repeat", canRepeat, () => placeBet(table, lastBets(table)));
  mountButton(table, "double", hasBets, () => placeBet(table, yourBets(table)));
}

/** @type {(table: Table, name: string, isPossible: () => boolean, act: () => void) => void} */
function mountButton(table, name, isPossible, act) {
  /** @type {HTMLButtonElement} */
  const button = find(`[data-action="${name}"]`);
  button.addEventListener("click", act);
  table.watch(() => (button.disabled = table.phase !== "betting" || !isPossible()));
}

/** @param {Table} table */
function rememberLastBets(table) {
  const keep = whenChanged((/** @type {Stake[]} */ stakes) =>
    table.memory.keep("last-bets", stakes),
  );
  table.watch(() => {
    const played = table.state.finished?.you.bets ?? [];
    if (played.length > 0)
      keep(played.map(({ spot, stake }) => ({ spot, stake: fromWire(stake) })));
  });
}
