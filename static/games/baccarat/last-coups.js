/** The last winners, each leading to its round's page. */
import { find, html, whenChanged } from "../js/dom.js";
import { roundUrl } from "../js/shell.js";
import { INITIALS, resultName } from "./names.js";

/** @import { Table } from "../js/table.js" */
/** @import { Coup } from "./names.js" */

const SHOWN = 8;

/** @param {Table} table */
export function mountLastCoups(table) {
  const draw = whenChanged((/** @type {Coup[]} */ coups) =>
    find(".last-coups").replaceChildren(...coups.map(drawLink)),
  );
  table.watch(() => draw(table.recent.slice(0, SHOWN)));
}

/** @type {(coup: Coup) => HTMLElement} */
function drawLink(coup) {
  const { winner, round } = coup;
  const link = { class: `for-${winner}`, href: roundUrl(round), "aria-label": resultName(coup) };
  return html("li", {}, html("a", link, INITIALS[winner]));
}
