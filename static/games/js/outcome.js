/** The moment at which the player is shown what a round has gained or cost them. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { decidedOf } from "./state.js";

/** @import { Table } from "./table.js" */

/**
 * Once for each round that decided a stake of theirs, unless it was shown before the last snapshot.
 * @param {Table} table
 * @param {(net: number) => void} listener
 */
export function onOutcome(table, listener) {
  /** @type {string | null} */
  let awaited = null;
  table.on("snapshot", ({ round, result, you }) => {
    // Not by its times, which are rounded: `last` says exactly what the snapshot has counted.
    awaited = result && you?.last?.round !== round ? round : null;
  });
  table.on("settled", ({ round }) => (awaited = round));
  table.watch(() => {
    const { finished } = table;
    if (finished?.result.round !== awaited || finished.you.net === undefined) return;
    awaited = null;
    if (decidedOf(finished.you) > 0) listener(fromWire(finished.you.net));
  });
}

/**
 * By the round's net: a return no larger than the stake is no win. Without one, nothing.
 * @type {(net: string | undefined) => string}
 */
export function verdictOn(net) {
  if (net === undefined) return "";
  const amount = fromWire(net);
  if (amount === 0) return gettext("You broke even");
  const words = amount > 0 ? gettext("You won %(amount)s") : gettext("You lost %(amount)s");
  return fill(words, { amount: show(Math.abs(amount)) });
}
