/** The entries of a hand's account as each is shown, for what happens once: a sound, a motion. */

/** @import { Table } from "../js/table.js" */
/** @import { Entry, Scene } from "./shapes.js" */

/** More than this at once, and the page is catching up. */
const MOST_AT_ONCE = 4;

/** @type {(table: Table, onNews: (entry: Entry, scene: Scene) => void) => (scene: Scene) => void} */
export function followAccount(table, onNews) {
  /** @type {string | null} */
  let round = null;
  let known = 0;
  return (scene) => {
    if (round !== table.state.round) [round, known] = [table.state.round, 0];
    const news = scene.told.slice(known);
    known = scene.told.length;
    if (news.length <= MOST_AT_ONCE) for (const entry of news) onNews(entry, scene);
  };
}
