/** A machine's state, and what the page may show of it: nothing that tells a held-back result. */
import { fromWire } from "../../casino/js/money.js";
import { advance as advanceTable } from "../js/state.js";

/** @import { Command, Message, Result } from "../js/protocol.js" */
/** @import { State } from "../js/state.js" */
/** @import { Table } from "../js/table.js" */

/**
 * @typedef {object} Face
 * @property {string} [takings]
 * @property {Record<string, string>} [withholding] the reason, by combination
 * @property {string | null} [stopped] why the machine takes no plays
 */

const RECENT = 18;
const MOVES_MONEY = ["insert", "play", "collect"];

/** The view and the credit belong to the machine, so they outlast a round. */
const keep = (/** @type {State} */ { view, you }) => ({
  view,
  you: { seated: you.seated, credit: you.credit },
});

/**
 * Whether the last play that this page saw is still the last, now that `open` is the open round.
 * @type {(state: State, open: string) => boolean}
 */
const isUpToDate = ({ round, finished }, open) =>
  round === open || round === finished?.result.round;

/** @type {Record<string, (state: State, message: any) => Partial<State>>} */
const UNLIKE_A_TABLE = {
  snapshot: (state, { round, view, stopped, result }) => ({
    view: { ...view, stopped },
    ...(!result && { finished: isUpToDate(state, round) ? state.finished : null }),
  }),
  totals: (_, { seats, view, stopped }) => ({ seats, view: { ...view, stopped } }),
  opened: keep,
  voided: keep,
  closed: keep,
  settled: ({ recent, view, you }, result) => ({ recent, finished: { result, you, view } }),
  won: ({ recent }, won) => ({ recent: [won, ...recent].slice(0, RECENT) }),
};

/** @type {(state: State, message: Message) => State} */
export const advance = (state, message) => ({
  ...advanceTable(state, message),
  ...UNLIKE_A_TABLE[message.type]?.(state, message),
});

/**
 * While the reels turn, the machine as the play found it: unknown to a page that has just joined.
 * @type {(table: Table) => Face}
 */
export const faceOf = ({ revealing, state }) =>
  revealing ? (state.finished.view ?? {}) : state.view;

/** @type {(table: Table) => number} */
export function creditOf({ revealing, state: { you, finished } }) {
  const heldBack = revealing ? finished.you.returned : undefined;
  return Math.max(0, fromWire(you.credit ?? "0.00") - fromWire(heldBack ?? "0.00"));
}

/**
 * The player's command that is on its way, from the tap until the page shows what came of it.
 * @type {(table: Table) => Command | undefined}
 */
export function awaited({ unshown, revealing }) {
  const commands = revealing ? [] : unshown.map(({ command }) => command);
  return commands.find(({ type }) => MOVES_MONEY.includes(type));
}

/** @type {Result | undefined} */
let putAway;

/** So that a play which is then refused does not bring the last one's prize back as its own. */
export function putResultAway(/** @type {Table} */ table) {
  putAway = table.finished?.result;
}

/** The last play's result, until the next play is asked for. */
export function lastResult(/** @type {Table} */ { finished }) {
  return finished?.result.round === putAway?.round ? undefined : finished?.result;
}
