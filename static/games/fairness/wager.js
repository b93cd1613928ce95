/** Sending a stake with its seed, and noting what the table had promised by then. */
import { randomId } from "../../casino/js/ids.js";
import { notebook } from "./notebook.js";

/** @import { Message } from "../js/protocol.js" */
/** @import { Table } from "../js/table.js" */

/**
 * @param {Table} table
 * @param {Message} wager a `bet` or a `play`, which gets its round and seed here
 */
export function sendWager(table, wager) {
  const { round, commitment, you } = table.state;
  const note = { commitment, accepted: false, ...notebook.noteOn(round), round };
  // Until one is accepted, any bet may turn out to be the first, whose seed counts.
  const mayBeFirst = !note.accepted && !you.bets?.length;
  if (mayBeFirst) note.seed = notebook.seed || note.seed || randomId();
  if (!note.accepted) notebook.keep(note);
  table.send({ ...wager, round, ...(mayBeFirst && { seed: note.seed }) });
}

/** @param {Table} table */
export function noteAcceptedSeeds(table) {
  table.on("ack", (_, { round, seed }) => {
    const note = seed && notebook.noteOn(round);
    if (note && !note.accepted) notebook.keep({ ...note, seed, accepted: true });
  });
}
