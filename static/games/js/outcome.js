/** The moment at which the player is shown what a round has gained or cost them. */
import { fromWire } from "../../casino/js/money.js";

/** @import { Table } from "./table.js" */

/**
 * Once for each round that the player staked in, and never for one shown before the last snapshot.
 * @param {Table} table
 * @param {(net: number) => void} listener
 */
export function onOutcome(table, listener) {
  /** @type {string | null} */
  let awaited = null;
  table.on("snapshot", ({ round, result, now }) => {
    awaited = result?.reveal_at > now ? round : null;
  });
  table.on("settled", ({ round }) => (awaited = round));
  table.watch(() => {
    const { finished } = table;
    if (finished?.result.round !== awaited || finished.you.net === undefined) return;
    awaited = null;
    if (fromWire(finished.you.staked) > 0) listener(fromWire(finished.you.net));
  });
}
