/** The last numbers, each leading to its round's page. */
import { find, html, whenChanged } from "../js/dom.js";
import { roundUrl } from "../js/shell.js";
import { pocketName } from "./names.js";
import { colourOf } from "./rules.js";

/** @import { Table } from "../js/table.js" */

/** @param {Table} table */
export function mountRecent(table) {
  const list = find(".recent");
  const draw = whenChanged((/** @type {Table["recent"]} */ recent) =>
    list.replaceChildren(...recent.map(({ round, pocket }) => drawNumber(round, pocket))),
  );
  table.watch(() => draw(table.recent));
}

/** @type {(round: string, pocket: string) => HTMLElement} */
const drawNumber = (round, pocket) =>
  html(
    "li",
    {},
    html(
      "a",
      { class: colourOf(pocket), href: roundUrl(round), "aria-label": pocketName(pocket) },
      pocket,
    ),
  );
