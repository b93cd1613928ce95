/** Cards and chips on their way to where they already lie. Nothing depends on these. */
import { fromWire } from "../../casino/js/money.js";
import { slideFrom, turnOver } from "../cards/motion.js";
import { chipIcon, drawChip } from "../js/chips.js";
import { find, html } from "../js/dom.js";
import { followAccount } from "./news.js";

/** @import { Table } from "../js/table.js" */
/** @import { Entry, Scene } from "./shapes.js" */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(table: Table, oval: HTMLElement) => (scene: Scene) => void} */
export function mountMotion(table, oval) {
  const all = (/** @type {string} */ selector) => [...oval.querySelectorAll(selector)];
  const plateAt = (/** @type {number} */ seat) => find(`[data-seat="${seat}"]`, oval);
  const [board, pots] = [find(".community", oval), find(".pots", oval)];
  /** @type {Scene["players"]} as they were last drawn */
  let before = [];

  /** @type {Record<string, (entry: Entry) => void>} */
  const moves = {
    dealt() {
      for (const card of all(".hole playing-card, .own playing-card")) slideFrom(card, board);
    },
    board({ cards }) {
      all(".community playing-card").slice(-cards.length).forEach(turnOver);
    },
    shown({ seat }) {
      all(`[data-seat="${seat}"] playing-card`).forEach(turnOver);
    },
    gathered() {
      for (const { seat, bet } of before) if (bet) push(oval, bet, plateAt(seat), pots);
    },
    awarded({ takers }) {
      for (const { seat, amount } of takers) push(oval, fromWire(amount), pots, plateAt(seat));
    },
  };
  const follow = followAccount(table, (entry) => moves[entry.type]?.(entry));
  return (scene) => {
    if (!stillness.matches) follow(scene);
    before = scene.players;
  };
}

/** @type {(oval: HTMLElement, amount: number, from: Element, to: Element) => void} */
function push(oval, amount, from, to) {
  const origin = oval.getBoundingClientRect();
  const transform = [from, to].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `translate(${x + width / 2 - origin.x}px, ${y + height / 2 - origin.y}px)`;
  });
  const chip = oval.appendChild(html("i", { class: "pushed" }, chipIcon(drawChip(amount))));
  const motion = chip.animate({ transform }, { duration: 380, easing: "ease-in-out" });
  motion.addEventListener("finish", () => chip.remove());
}
