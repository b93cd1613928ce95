/** Sending a stake with its seed, and noting what the table had promised by then. */
import { randomId } from "../../casino/js/ids.js";
import { notebook } from "./notebook.js";

/** @import { Message } from "../js/protocol.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Note } from "./notebook.js" */

/** @type {WeakMap<Table, string | null>} the last round for which a seed went on its own */
const offered = new WeakMap();

/**
 * @param {Table} table
 * @param {Message} wager a `bet` or a `play`, which gets its round and seed here
 */
export function sendWager(table, wager) {
  offerSeed(table);
  const { round, you } = table.state;
  const note = noteOn(table);
  // Until one is accepted, any bet may turn out to be the first, whose seed counts.
  const isSeeded = note.accepted || you.seeded || offered.get(table) === round;
  const mayBeFirst = !(isSeeded || you.bets?.length);
  if (mayBeFirst) note.seed = seedFor(note);
  if (!note.accepted) notebook.keep(note);
  table.send({ ...wager, round, ...(mayBeFirst && { seed: note.seed }) });
}

/**
 * Blinds, and stakes that stand from an earlier round, bring no seed, so the page sends one.
 * @param {Table} table
 */
export function seedStandingStakes(table) {
  table.watch(() => table.state.you.seeded === false && offerSeed(table));
}

/** @param {Table} table */
export function noteAcceptedSeeds(table) {
  table.on("ack", (_, { round, seed }) => {
    const note = seed && notebook.noteOn(round);
    if (note && !note.accepted) notebook.keep({ ...note, seed, accepted: true });
  });
}

/** @param {Table} table */
function offerSeed(table) {
  const { round, phase, you } = table.state;
  if (phase !== "betting" || offered.get(table) === round) return;
  if (!(you.in_hand || you.bets?.some(({ stood }) => stood))) return;
  offered.set(table, round);
  const note = noteOn(table);
  if (note.accepted) return;
  // One is under way if the page has been loaded again since it was sent.
  const isNeeded = !(you.seeded || table.underWay.some(({ command }) => command.seed));
  if (isNeeded) Object.assign(note, { seed: seedFor(note), isAlone: true });
  notebook.keep(note);
  if (isNeeded) table.send({ type: "seed", round, seed: note.seed });
}

/** @type {(table: Table) => Note} */
function noteOn({ state }) {
  const { round, commitment } = /** @type {{round: string, commitment: string}} */ (state);
  return { commitment, accepted: false, ...notebook.noteOn(round), round };
}

/** @type {(note: Note) => string} */
const seedFor = (note) => notebook.seed || note.seed || randomId();
