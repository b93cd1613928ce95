/** What lies on each spot: the player's own chips, and everyone else's. */
import { fromWire } from "../../casino/js/money.js";
import { betsAsSent } from "../js/betting.js";
import { stakesBySpot, stakesIn } from "./bets.js";

/** @import { Result } from "../js/protocol.js" */
/** @import { Table } from "../js/table.js" */

/**
 * @typedef {object} Stack what lies on one spot
 * @property {number} yours
 * @property {boolean} pending whether some of yours awaits an answer
 * @property {(string | null)[]} others nicknames; null for those whom the server does not name
 * @property {number} othersStake
 * @property {boolean} lost
 *
 * @typedef {(spot: string, result: Result) => string | undefined} FateOf "won", "lost" or neither
 * @typedef {Record<string, string>} Spots
 * @typedef {{spots?: Spots, players?: {player: string, spots: Spots}[]}} View
 */

const OTHERS_SHOWN = 4;

/** @type {Stack} */
export const NO_CHIPS = { yours: 0, pending: false, others: [], othersStake: 0, lost: false };

/** @type {(table: Table, fateOf?: FateOf) => Map<string, Stack>} */
export function stacksOn(table, fateOf) {
  const {
    state: { view, you },
    result,
  } = table;
  const bets = betsAsSent(table);
  const yours = stakesBySpot(stakesIn(bets));
  const counted = stakesBySpot(stakesIn(you.bets));
  /** @type {(spot: string) => Stack} */
  const stackOn = (spot) => ({
    yours: yours.get(spot) ?? 0,
    pending: bets.some((bet) => bet.spot === spot && bet.pending),
    others: othersOn(spot, view, table.player, counted.get(spot) ?? 0),
    othersStake: Math.max(0, fromWire(view.spots?.[spot] ?? "0.00") - (counted.get(spot) ?? 0)),
    lost: result !== undefined && fateOf?.(spot, result) === "lost",
  });
  const spots = new Set([...Object.keys(view.spots ?? {}), ...yours.keys()]);
  return new Map([...spots].map((spot) => [spot, stackOn(spot)]));
}

/** @type {(spot: string, view: View, you: string | null, yourStake: number) => Stack["others"]} */
function othersOn(spot, { spots = {}, players = [] }, you, yourStake) {
  const named = players.filter((entry) => spot in entry.spots);
  const namedStake = named.reduce((sum, entry) => sum + fromWire(entry.spots[spot]), 0);
  const yoursUnnamed = players.some(({ player }) => player === you) ? 0 : yourStake;
  const others = named.map(({ player }) => player).filter((player) => player !== you);
  const more =
    others.length > OTHERS_SHOWN || fromWire(spots[spot] ?? "0.00") > namedStake + yoursUnnamed;
  return more ? [...others.slice(0, OTHERS_SHOWN - 1), null] : others;
}
