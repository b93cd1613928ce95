/** Noting what a table promised before a sealed deal, and the seals of the cards that it then dealt. */
import { notebook } from "./notebook.js";
import { seal } from "./sealing.js";

/** @import { State } from "../js/state.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Note } from "./notebook.js" */

/** @param {Table} table */
export function noteSealedDeals(table) {
  let written = ""; // the notebook is long, and most changes bring it nothing
  table.watch(() => {
    const { round } = table.state;
    const sent = table.underWay.find(({ command }) => command.type === "seed")?.command.seed;
    const seen = { ...seenIn(table.state), ...(sent && { seed: sent }) };
    const news = JSON.stringify([round, seen]);
    if (!round || news === written || Object.keys(seen).length === 0) return;
    written = news;
    // What was noted first stands, whatever the table says later.
    notebook.keep({ accepted: false, ...seen, ...notebook.noteOn(round), round });
  });
}

/** @type {(state: State) => Partial<Note>} */
function seenIn({ phase, commitment, view, you }) {
  const { seated, position, cards, salts } = /** @type {Record<string, any>} */ (you);
  if (cards && salts) {
    // Never the cards, which whoever uses this device next could read.
    return { hole: { position, seals: [0, 1].map((nth) => seal(salts[nth], cards[nth])) } };
  }
  if (!(seated && commitment) || phase !== "betting" || view.account?.length > 0) return {};
  /** @type {{brought: string}[]} */
  const places = view.places ?? [];
  if (!places[position]) return { commitment };
  return { commitment, lineUp: { position, stacks: places.map(({ brought }) => brought) } };
}
