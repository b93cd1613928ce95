/** The hand in words, beside the table and for screen readers, and the way to those before it. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire } from "../../casino/js/money.js";
import { cardName } from "../cards/playing-card.js";
import { showBrief } from "../js/brief.js";
import { find, html, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { roundUrl } from "../js/shell.js";
import { nameOf } from "./names.js";
import { followAccount } from "./news.js";
import { sentence } from "./words.js";

/** @import { Table } from "../js/table.js" */
/** @import { Scene } from "./shapes.js" */

const LINES_KEPT = 120;

/** @type {(round: string) => string} */
const titleOf = (round) =>
  fill(gettext("Hand %(number)s"), { number: round.split("-").pop() ?? "" });

/** @type {(table: Table) => (scene: Scene) => void} */
export function mountAccount(table) {
  const list = find(".account ol");
  let [round, written] = ["", 0];
  const readOut = followAccount(table, (entry, { pots }) => {
    const words = sentence(entry, pots, cardName);
    if (words) announce(words);
  });
  table.on("voided", (voided) => {
    if (voided.round !== round) return;
    const words = gettext("The hand was called off, and every blind and bet went back.");
    list.append(html("li", { "data-told": "awarded" }, words));
  });
  return (scene) => {
    drawFinished(table.recent);
    readOut(scene);
    const { told, pots, you } = scene;
    if (told.length === 0) return;
    const lines = [];
    if (round !== table.state.round) {
      [round, written] = [table.state.round ?? "", 0];
      lines.push(html("li", { class: "new-hand" }, titleOf(round)));
    }
    for (const entry of told.slice(written)) {
      const words = sentence(entry, pots);
      const kind = you && entry.seat === you.seat ? "yours" : entry.type;
      if (words) lines.push(html("li", { "data-told": kind }, words));
    }
    written = told.length;
    if (lines.length === 0) return;
    list.append(...lines);
    while (list.children.length > LINES_KEPT) list.firstElementChild?.remove();
    list.scrollTop = list.scrollHeight;
  };
}

const drawFinished = whenChanged((/** @type {Table["recent"]} */ recent) => {
  const lines = recent.map(({ round, pot, best }) =>
    html(
      "li",
      {},
      html("a", { href: roundUrl(round) }, titleOf(round)),
      html("span", {}, best ? nameOf(best) : gettext("No showdown")),
      html("b", {}, showBrief(fromWire(pot))),
    ),
  );
  find(".finished-hands ul").replaceChildren(...lines);
});
