/** The prizes that the machine pays, to anyone, each as its player's reels come to rest. */
import { fromWire, show } from "../../casino/js/money.js";
import { find, html, whenChanged } from "../js/dom.js";
import { roundUrl } from "../js/shell.js";
import { drawFruits } from "./fruits.js";
import { isWin } from "./verdict.js";

/** @import { Table } from "../js/table.js" */

/**
 * @typedef {object} Won
 * @property {string} round
 * @property {string} player
 * @property {string} amount
 * @property {string[]} fruits
 * @property {number} reveal_at
 */

const SHOWN = 8;
// A prize that is further off was paid before the host's clock was put back.
const LONGEST_SPIN = 10_000;

/** @param {Table} table */
export function mountFeed(table) {
  const list = find(".feed ol");
  const fill = whenChanged((/** @type {Won[]} */ prizes) =>
    list.replaceChildren(...prizes.map(drawPrize)),
  );
  let timer = 0;

  function draw() {
    clearTimeout(timer);
    const [recent, now] = [/** @type {Won[]} */ (table.state.recent), table.time.now()];
    const held = recent.filter((won) => won.reveal_at > now && won.reveal_at < now + LONGEST_SPIN);
    const waits = held.map((won) => won.reveal_at - now);
    const spinning = table.revealing ? table.state.finished?.result.round : null;
    fill(recent.filter((won) => !held.includes(won) && won.round !== spinning).slice(0, SHOWN));
    if (waits.length) timer = setTimeout(draw, Math.min(...waits));
  }

  table.watch(draw);
}

/** @type {(won: Won) => HTMLElement} */
const drawPrize = ({ round, player, amount, fruits }) =>
  html(
    "li",
    {},
    html(
      "a",
      { href: roundUrl(round) },
      drawFruits(fruits),
      html("span", { class: "player" }, player),
      html("b", { class: isWin(amount) ? "gain" : "muted" }, show(fromWire(amount))),
    ),
  );
