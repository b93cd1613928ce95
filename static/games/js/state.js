/** What the server has said about a table, and how each message changes it. No clock, no page. */
import { fromWire, toWire } from "../../casino/js/money.js";

/** @import { Bet, Clock, Last, Line, Message, Result, Seats, Settings, Turn, You } from "./protocol.js" */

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
 * @property {boolean} [closing] closed, but playing on for the bets that stand
 * @property {boolean} remembers whether stakes may stand from one round to the next
 * @property {boolean} isCash whether its players play each other, from stacks
 * @property {number} recentKept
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
  remembers: false,
  isCash: false,
  recentKept: 18,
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
    closing: snapshot.closing,
    remembers: snapshot.you?.seeded !== undefined && snapshot.you.stack === undefined,
    isCash: snapshot.you?.stack !== undefined,
    balance: newerBalance(state, snapshot.you),
    finished: finishedIn(snapshot, state.finished),
    last: snapshot.you?.last ? { ...snapshot.you.last, ...snapshot.you.last.own } : null,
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
    recent: [result, ...state.recent].slice(0, state.recentKept),
    finished: { result, you: state.you },
    last: lastRound(state.last, state.finished),
  }),
  voided: (state, { round, reason, now }) => ({
    ...swept(state),
    phase: "voided",
    // Where bets stood, only a snapshot can say what came back.
    ...(fromWire(state.you.staked ?? "0.00") > 0 && stillStanding(state.you).length === 0 && {
      last: { ...state.you, round, reveal_at: now, net: "0.00", void: true, reason },
    }),
  }),
  closed: (state) => ({ ...swept(state, []), phase: "closed", round: null, commitment: null }),
  waiting: (state) => ({ ...swept(state, []), phase: "waiting", round: null, commitment: null }),
  totals: (state, { round, seats, view, phase, turns = [], last_orders, halted, closing }) => ({
    closing,
    last_orders,
    halted,
    ...(round === state.round && { seats, view, turns }),
    // No event tells of a game's own phases, between the bets and the result.
    ...(round === state.round && turns.length > 0 && { phase }),
    // Nor of a cash table that closes or opens while it has no round.
    ...(round === null && state.round === null && phase && { phase }),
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
 * `advance` for a table that remembers: the picture of a round is not blank until its `totals`.
 * @param {(view: State["view"], result?: Result) => State["view"]} carry what is left of the last
 *   round's picture; a void has no result
 * @returns {typeof advance}
 */
export const carryingOver = (carry) => (state, message) => {
  const next = advance(state, message);
  if (message.type !== "opened" && message.type !== "voided") return next;
  const result = state.phase === "settled" ? state.finished?.result : undefined;
  return { ...next, view: carry(state.view, result) };
};

/**
 * How much of the player's stakes the result is about: all, unless some merely stood.
 * @type {(you: You) => number}
 */
export const decidedOf = ({ decided, staked }) => fromWire(decided ?? staked);

/**
 * The later of the two, of rounds that decided a stake of the player's.
 * @type {(last: Last | null, finished: Finished | null) => Last | null}
 */
export function lastRound(last, finished) {
  if (finished?.you?.net === undefined || decidedOf(finished.you) === 0) return last;
  const { result, you } = finished;
  const isLater = !last || numberOf(result.round) > numberOf(last.round);
  const staked = you.decided ?? you.staked;
  return isLater ? { ...result, ...you, staked, round: result.round } : last;
}

/** A table's rounds are numbered in their ids. Their times go back if the host's clock does. */
const numberOf = (/** @type {string} */ round) => Number(round.split("-").pop());

/**
 * The bets that pass to the next round, as it will show them: those that the result left standing
 * or, without a result, those that had stood before.
 * @type {(you: You) => Bet[]}
 */
const stillStanding = ({ bets = [] }) =>
  bets.flatMap(({ id, stake, spot, stood, standing = stood && spot }) =>
    standing ? [{ id, stake, spot: standing, stood: true }] : [],
  );

/** @type {(state: State, bets?: Bet[]) => Partial<State>} */
const swept = ({ seats, you }, bets = stillStanding(you)) => ({
  clock: null,
  view: {},
  turns: [],
  seats: { ...seats, ready: 0, players: seats.players.map((seat) => ({ ...seat, ready: false })) },
  you: {
    seated: you.seated,
    ready: false,
    staked: toWire(bets.reduce((sum, { stake }) => sum + fromWire(stake), 0)),
    bets,
  },
});

/** @type {(state: State, heard: {chips: string, version: number}) => State["balance"]} */
const newerBalance = ({ balance }, { chips, version }) =>
  version > balance.version ? { chips: fromWire(chips), version } : balance;

/** @type {(snapshot: Message, known: Finished | null) => Finished | null} */
function finishedIn({ result, round, you, recent }, known) {
  if (result) return { result: { round, ...result }, you };
  return known?.result.round === recent[0]?.round ? known : null;
}
