/** Putting the chip in hand on a spot, and putting back what came down. */
import { gettext } from "../../casino/js/i18n.js";
import { betsAsSent, totalOf } from "../js/betting.js";
import { notify } from "../js/notices.js";
import { placeBet, stakesIn, takeDown, yourStakes } from "../spots/bets.js";
import { rounding, roundingNote } from "../spots/rounding.js";
import { priceOf } from "./names.js";
import { layout, pointAt } from "./rules.js";
import { whyClosed } from "./words.js";

/** @import { Table } from "../js/table.js" */
/** @import { Stake } from "../spots/bets.js" */

/**
 * The player's bets or, once the roll is shown, those that it left standing.
 * @type {(table: Table) => Stake[]}
 */
export const betsInPlay = (table) =>
  stakesIn(
    betsAsSent(table)
      .map((bet) => (table.result ? { ...bet, spot: bet.standing } : bet))
      .filter(({ spot }) => spot),
  );

/**
 * Nothing, for a bet that is paid in full.
 * @type {(table: Table, bet: Stake) => string}
 */
export function noteOnRounding(table, { spot, stake }) {
  const price = priceOf(layout, spot, pointAt(table));
  return price ? roundingNote(price, stake, table.state.settings) : "";
}

/**
 * Each tap is a bet that is rounded on its own. Where any of a spot's loses by that: the nearest
 * stake that would not, as one bet, and the lower if there is a choice.
 * @type {(table: Table, spot: string) => number | undefined}
 */
export function paidInFull(table, spot) {
  const price = priceOf(layout, spot, pointAt(table));
  const bets = betsInPlay(table).filter((bet) => bet.spot === spot);
  if (!price || !bets.some(({ stake }) => rounding(price, stake).lost)) return undefined;
  const { lost, whole } = rounding(price, totalOf(bets), table.state.settings);
  return lost ? whole[0] : totalOf(bets);
}

/** @type {(table: Table, spot: string) => void} */
export function restake(table, spot) {
  const stake = paidInFull(table, spot);
  if (!stake) return;
  takeDown(table, spot);
  placeBet(table, [{ spot, stake }]);
}

/**
 * Once for each such stake. The list of bets goes on saying it.
 * @param {Table} table
 */
export function warnOfRounding(table) {
  const told = new Set([""]);
  table.on("ack", (_, { type, bets }) => {
    const notes = type === "bet" ? stakesIn(bets).map((bet) => noteOnRounding(table, bet)) : [];
    const note = notes.find((each) => !told.has(each));
    if (!note) return;
    told.add(note);
    notify(`${note} ${gettext("You can change it under “Your bets”.")}`);
  });
}

/** @type {(table: Table, spot: string, chip: number) => void} */
export function stakeChip(table, spot, chip) {
  const why = whyClosed(spot, pointAt(table), yourStakes(table));
  if (why) notify(why);
  else placeBet(table, [{ spot, stake: chip }]);
}

/**
 * What came down at the player's last result, where it can go again. A come bet starts afresh, and
 * odds wait for their offer.
 * @type {(table: Table) => Stake[]}
 */
export function toRepeat(table) {
  const stakes = yourStakes(table);
  const standing = new Set(table.state.you.bets.map(({ id }) => id));
  // A snapshot's bets come without their fates.
  const down = (table.last?.bets ?? []).filter((bet) =>
    bet.fate ? !bet.standing : !standing.has(bet.id),
  );
  return stakesIn(down)
    .map(({ spot, stake }) => ({ stake, spot: spot.replace(/come-\d+$/, "come") }))
    .filter(({ spot }) => !layout.spots[spot].behind && !stakes.has(spot))
    .filter(({ spot }) => !whyClosed(spot, pointAt(table), stakes));
}
