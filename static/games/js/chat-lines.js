/** How a line of chat looks. What a player wrote only ever goes in as text. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { chipIcon, drawPlayerChip } from "./chips.js";
import { html, svg } from "./dom.js";

/** @import { Line } from "./protocol.js" */

/** @type {(name: string) => SVGElement} */
const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

/** The name of a reaction, in the reader's language, is on its button. */
const nameOf = (/** @type {string} */ reaction) =>
  document.querySelector(`.reactions [value="${CSS.escape(reaction)}"]`)?.textContent.trim() ?? "";

/**
 * Each part is isolated, so that a right-to-left one cannot reorder its neighbour.
 * @type {(line: Line) => HTMLElement}
 */
export const drawWords = ({ player, text = "", reaction }) =>
  html(
    "p",
    {},
    html("bdi", { class: "speaker" }, player),
    " ",
    reaction
      ? html("span", { class: "reaction" }, icon(reaction), nameOf(reaction))
      : html("bdi", {}, text),
  );

/** @type {(line: Line, isYours: boolean) => HTMLElement} */
function drawLine(line, isYours) {
  const { player } = line;
  if (isYours) return html("li", { class: "yours" }, drawWords(line));
  const label = fill(gettext("Mute %(player)s"), { player });
  const mute = { type: "button", "data-mute": player, "aria-label": label, title: label };
  const parts = [chipIcon(drawPlayerChip(player)), drawWords(line)];
  return html("li", {}, ...parts, html("button", mute, icon("mute")));
}

/** @type {(player: string) => HTMLElement} */
export const drawUnmute = (player) =>
  html(
    "button",
    { type: "button", "data-mute": player },
    fill(gettext("Unmute %(player)s"), { player }),
  );

/**
 * Lines that stay are left alone, so that focus stays too and nothing is read out twice.
 * @type {(list: HTMLElement, you: string) => (lines: Line[]) => void}
 */
export function lineDrawer(list, you) {
  /** @type {Map<number, HTMLElement>} */
  const drawn = new Map();
  return (lines) => {
    const wasAtEnd = list.scrollHeight - list.scrollTop < list.clientHeight + 40;
    for (const [number, item] of drawn) {
      if (lines.some(({ line }) => line === number)) continue;
      item.remove();
      drawn.delete(number);
    }
    lines.forEach((line, place) => {
      if (drawn.has(line.line)) return;
      const item = drawLine(line, line.player === you);
      drawn.set(line.line, list.insertBefore(item, list.children[place] ?? null));
    });
    if (wasAtEnd || lines[lines.length - 1]?.player === you) list.scrollTop = list.scrollHeight;
  };
}
