/** Placing bets and taking them back, whatever they are placed on. */
import { fromWire } from "../../casino/js/money.js";
import { sendWager } from "../fairness/wager.js";
import { find } from "./dom.js";
import { setMeaning } from "./guard.js";

/** @import { Table } from "./table.js" */

/**
 * A stake in hundredths, with the id of its command and the game's own fields.
 * @typedef {{id: string, stake: number, pending: boolean} & Record<string, any>} YourBet
 */

/**
 * The player's bets as they will be once every command has been accepted, oldest first.
 * @type {(table: Table) => YourBet[]}
 */
export function betsAsSent({ state, underWay }) {
  const shown = new Set(state.you.bets.map(({ id }) => id));
  const withdrawn = new Set(underWay.map(({ command }) => command.bet));
  const fresh = underWay
    .filter(({ command }) => command.type === "bet" && !shown.has(command.id))
    .flatMap(({ command: { id, stake, bets = [{ stake }] }, step }) =>
      bets.map((/** @type {object} */ bet) => ({ ...bet, id, pending: step === null })),
    );
  return [...state.you.bets, ...fresh]
    .filter((bet) => !withdrawn.has(bet.id) && !isTakenDown(bet, underWay))
    .map((bet) => ({ pending: false, ...bet, stake: fromWire(bet.stake) }));
}

/**
 * Whether its whole spot has been withdrawn since it was sent.
 * @type {(bet: Record<string, any>, underWay: Table["underWay"]) => boolean}
 */
const isTakenDown = ({ id, spot }, underWay) =>
  underWay
    .slice(underWay.findIndex(({ command }) => command.id === id) + 1)
    .some(({ command }) => spot && command.type === "withdraw" && command.spot === spot);

/** @type {(stakes: {stake: number}[]) => number} */
export const totalOf = (stakes) => stakes.reduce((sum, { stake }) => sum + stake, 0);

/** @type {(table: Table, fields: object) => void} */
export const sendBet = (table, fields) => sendWager(table, { type: "bet", ...fields });

/**
 * Newest first, so that every total on the way down is one that the limits allowed on the way up.
 * @type {(table: Table, bets: YourBet[]) => void}
 */
export function withdraw(table, bets) {
  for (const bet of new Set(bets.map(({ id }) => id).reverse())) {
    table.send({ type: "withdraw", round: table.state.round, bet });
  }
}

/** @type {(table: Table, name: string, isPossible: () => boolean, act: () => void) => void} */
export function mountBetButton(table, name, isPossible, act) {
  /** @type {HTMLButtonElement} */
  const button = find(`[data-action="${name}"]`);
  button.addEventListener("click", act);
  table.watch(() => {
    button.disabled = table.phase !== "betting" || !isPossible();
    setMeaning(button, table.state.round, table.phase);
  });
}
