/** A table of figures, folded away until it is wanted. */
import { html } from "../games/js/dom.js";

/** @typedef {{head: string[], rows: string[][]}} Sheet  a row's first cell is its heading */

/** @type {(summary: string, label: string, sheet: Sheet) => HTMLElement} */
export function foldedSheet(summary, label, { head, rows }) {
  const headings = head.map((text, at) =>
    html("th", { scope: "col", class: at ? "number" : "" }, text),
  );
  const lines = rows.map(([first, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      ...cells.map((text) => html("td", { class: "number" }, text)),
    ),
  );
  const table = html(
    "table",
    { class: "sheet" },
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...lines),
  );
  return html(
    "details",
    { class: "folded" },
    html("summary", {}, summary),
    html("div", { class: "scrolls", role: "group", tabindex: 0, "aria-label": label }, table),
  );
}
