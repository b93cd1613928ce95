/** The hand in words, beside the table and for screen readers, and the way to those before it. */
import { gettext } from "../../casino/js/i18n.js";
import { fromWire } from "../../casino/js/money.js";
import { cardName } from "../cards/playing-card.js";
import { showBrief } from "../js/brief.js";
import { find, html, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { roundUrl } from "../js/shell.js";
import { fetchEnding } from "./ending.js";
import { nameOf } from "./names.js";
import { followAccount } from "./news.js";
import { sentence, titleOf } from "./words.js";

/** @import { Table } from "../js/table.js" */
/** @import { Entry, Pot, Scene } from "./shapes.js" */

const LINES_KEPT = 120;

/** @type {(table: Table) => (scene: Scene) => void} */
export function mountAccount(table) {
  const list = find(".account ol");
  let [round, written] = ["", 0];
  /** Whether the list has the beginning of a hand, and not its end. */
  let isOpen = false;
  /** @type {(entries: Entry[], pots: Pot[]) => HTMLElement[]} */
  const linesOf = (entries, pots) =>
    entries.flatMap((entry) => {
      const words = sentence(entry, pots);
      const kind = entry.player === table.player ? "yours" : entry.type;
      return words ? [html("li", { "data-told": kind }, words)] : [];
    });
  const catchUp = async () => {
    isOpen = false;
    const known = written;
    const gap = html("li", {}, gettext("This page missed the end of that hand."));
    list.append(gap);
    const ending = await fetchEnding(round).catch(() => null);
    if (ending) gap.replaceWith(...linesOf(ending.told.slice(known), ending.pots));
    list.scrollTop = list.scrollHeight;
  };
  const readOut = followAccount(table, (entry, { pots }) => {
    const words = sentence(entry, pots, cardName);
    if (words) announce(words);
  });
  table.on("voided", (voided) => {
    if (voided.round !== round) return;
    isOpen = false;
    const words = gettext("The hand was called off, and every blind and bet went back.");
    list.append(html("li", { "data-told": "awarded" }, words));
  });
  return (scene) => {
    drawFinished(table.recent);
    readOut(scene);
    const { told, pots } = scene;
    if (isOpen && round !== table.state.round) catchUp();
    if (told.length === 0) return;
    const lines = [];
    if (round !== table.state.round) {
      [round, written] = [table.state.round ?? "", 0];
      lines.push(html("li", { class: "new-hand" }, titleOf(round)));
    }
    lines.push(...linesOf(told.slice(written), pots));
    isOpen = !pots[0]?.award;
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
