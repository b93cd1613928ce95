/** What the server has said about a table, and how each message changes it. No clock, no page. */
import { fromWire } from "../../casino/js/money.js";

/** @import { Clock, Last, Line, Message, Result, Seats, Settings, Turn, You } from "./protocol.js" */

/**
 * @typedef {object} State
 * @property {number} seq
 * @property {number} step the step that `you` has reached
 * @property {string} phase the server's, or `connecting` or `voided`
 * @property {string | null} round
 * @property {string | null} commitment
 * @property {Settings | null} settings
 * @property {Clock | null} clock
 * @property {Seats} seats
 * @property {Record<string, any>} view the game's own picture of the round
 * @property {boolean} [last_orders]
 * @property {boolean} [halted] by a fault in its game
 * @property {Turn[]} turns the choices now owed
 * @property {You} you
 * @property {{chips: number, version: number}} balance
 * @property {({round: string} & Record<string, any>)[]} recent newest first
 * @property {Line[]} chat oldest first
 * @property {Finished | null} finished the last round to settle, kept into the next one
 * @property {Last | null} last the player's own latest, unless `finished` has a later: `lastRound`
 *
 * @typedef {{result: Result, you: You}} Finished
 */

const RECENT = 18;
const NO_BETS = { ready: false, staked: "0.00", bets: [] };

/** @type {State} */
export const UNKNOWN = {
  seq: -1,
  step: -1,
  phase: "connecting",
  round: null,
  commitment: null,
  settings: null,
  clock: null,
  seats: { count: 0, ready: 0, players: [] },
  view: {},
  turns: [],
  you: { seated: false, ...NO_BETS },
  balance: { chips: 0, version: -1 },
  recent: [],
  chat: [],
  finished: null,
  last: null,
};

/** @type {Record<string, (state: State, message: any) => Partial<State>>} */
const CHANGES = {
  snapshot: (state, snapshot) => ({
    ...snapshot,
    balance: newerBalance(state, snapshot.you),
    finished: finishedIn(snapshot, state.finished),
    last: snapshot.you?.last ?? null,
  }),
  opened: (state, { round, commitment, settings }) => ({
    ...swept(state),
    phase: "betting",
    round,
    commitment,
    settings,
  }),
  clock: (_, { clock }) => ({ clock }),
  settled: (state, result) => ({
    phase: "settled",
    clock: null,
    recent: [result, ...state.recent].slice(0, RECENT),
    finished: { result, you: state.you },
    last: lastRound(state.last, state.finished),
  }),
  voided: (state, { round, reason, now }) => ({
    ...swept(state),
    phase: "voided",
    ...(fromWire(state.you.staked ?? "0.00") > 0 && {
      last: { ...state.you, round, reveal_at: now, net: "0.00", void: true, reason },
    }),
  }),
  closed: (state) => ({ ...swept(state), phase: "closed", round: null, commitment: null }),
  totals: (state, { round, seats, view, phase, turns = [], last_orders, halted }) => ({
    last_orders,
    halted,
    ...(round === state.round && { seats, view, turns }),
    // No event tells of a game's own phases, between the bets and the result.
    ...(round === state.round && turns.length > 0 && { phase }),
  }),
  you: ({ round, step, finished }, you) => ({
    ...(you.round === round && you.step >= step && { you, step: you.step }),
    ...(finished && finished.result.round === you.round && { finished: { ...finished, you } }),
  }),
  chat: ({ chat }, { lines, shown }) => {
    const known = new Map([...chat, ...lines].map((line) => [line.line, line]));
    return { chat: shown.flatMap((/** @type {number} */ line) => known.get(line) ?? []) };
  },
  // An `ack` has chips too, but it can overtake `settled`, and would give the result away.
  balance: (state, balance) => ({ balance: newerBalance(state, balance) }),
};

/** @type {(state: State, message: Message) => State} */
export const advance = (state, message) => ({
  ...state,
  ...CHANGES[message.type]?.(state, message),
  seq: message.seq ?? state.seq,
});

/**
 * The later of the two, of rounds in which the player had a stake.
 * @type {(last: Last | null, finished: Finished | null) => Last | null}
 */
export function lastRound(last, finished) {
  if (finished?.you?.net === undefined || fromWire(finished.you.staked) === 0) return last;
  const { result, you } = finished;
  const isLater = !last || numberOf(result.round) > numberOf(last.round);
  return isLater ? { ...result, ...you, round: result.round } : last;
}

/** A table's rounds are numbered in their ids. Their times go back if the host's clock does. */
const numberOf = (/** @type {string} */ round) => Number(round.split("-").pop());

/** @type {(state: State) => Partial<State>} */
const swept = ({ seats, you }) => ({
  clock: null,
  view: {},
  turns: [],
  seats: { ...seats, ready: 0, players: seats.players.map((seat) => ({ ...seat, ready: false })) },
  you: { seated: you.seated, ...NO_BETS },
});

/** @type {(state: State, heard: {chips: string, version: number}) => State["balance"]} */
const newerBalance = ({ balance }, { chips, version }) =>
  version > balance.version ? { chips: fromWire(chips), version } : balance;

/** @type {(snapshot: Message, known: Finished | null) => Finished | null} */
function finishedIn({ result, round, you, recent }, known) {
  if (result) return { result: { round, ...result }, you };
  return known?.result.round === recent[0]?.round ? known : null;
}
