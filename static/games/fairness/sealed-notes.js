/** Noting what a table promised before a sealed deal, and the seals of the cards that it then dealt. */
import { notebook } from "./notebook.js";

/** @import { State } from "../js/state.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Note } from "./notebook.js" */

/** @param {Table} table */
export function noteSealedDeals(table) {
  let written = ""; // the notebook is long, and most changes bring it nothing
  let sealed = "";
  table.watch(() => {
    const { round, you } = table.state;
    if (round && round !== sealed && "salts" in you) {
      sealed = round;
      noteSeals(round, you).catch(() => {}); // the check then says that it has no note
    }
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
  const { seated, position, cards } = /** @type {Record<string, any>} */ (you);
  if (cards || !(seated && commitment) || phase !== "betting" || view.account?.length > 0)
    return {};
  /** @type {{brought: string}[]} */
  const places = view.places ?? [];
  if (!places[position]) return { commitment };
  return { commitment, lineUp: { position, stacks: places.map(({ brought }) => brought) } };
}

/**
 * Never the cards, which whoever uses this device next could read.
 * @type {(round: string, you: Record<string, any>) => Promise<void>}
 */
async function noteSeals(round, { position, cards, salts }) {
  const { seal } = await import("./sealing.js"); // too heavy for a table's first load
  const hole = { position, seals: [0, 1].map((nth) => seal(salts[nth], cards[nth])) };
  notebook.keep({ accepted: false, hole, ...notebook.noteOn(round), round });
}
