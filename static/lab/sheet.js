/** A table of figures, folded away until it is wanted. */
import { gettext } from "../casino/js/i18n.js";
import { html, whenSized } from "../games/js/dom.js";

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
  const hint = html(
    "p",
    { class: "muted small", hidden: "" },
    gettext("Scroll sideways for more →"),
  );
  const frame = html(
    "div",
    { class: "scrolls", role: "group", tabindex: 0, "aria-label": label },
    table,
  );
  whenSized(frame, () => {
    hint.hidden = frame.scrollWidth <= frame.clientWidth;
  });
  return html("details", { class: "folded" }, html("summary", {}, summary), hint, frame);
}
