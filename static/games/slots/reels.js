/** The reels. They turn while a result is held back, and rest on the server's fruits. */
import { gettext } from "../../casino/js/i18n.js";
import { find, html } from "../js/dom.js";
import { drawFruit, FRUITS, inWords, LONG_ROW } from "./fruits.js";
import { cells } from "./settings.js";
import { positionAt, secondsFor } from "./spin.js";

/** @import { Result } from "../js/protocol.js" */
/** @import { Table } from "../js/table.js" */

const LAP = FRUITS.length;
const OVERLAP = 3; // fruits repeated at each end of a band, so that its seam never shows

/** @type {(position: number) => number} */
const wrapped = (position) => ((position % LAP) + LAP) % LAP;

class Reel {
  #fruits;
  #band;
  #resting = 0;

  /** Each has every fruit once, in an order unlike its neighbours'. */
  constructor(/** @type {number} */ index) {
    const stride = 1 + (index % (LAP - 1));
    this.#fruits = FRUITS.map((_, place) => FRUITS[wrapped(index * 2 + place * stride)]);
    const band = [
      ...this.#fruits.slice(-OVERLAP),
      ...this.#fruits,
      ...this.#fruits.slice(0, OVERLAP),
    ];
    this.#band = html("div", { class: "band" }, ...band.map(drawFruit));
    this.element = html("div", { class: "reel" }, this.#band);
    this.#turnTo(0);
  }

  /** @param {string} fruit */
  restOn(fruit) {
    this.#resting = this.#fruits.indexOf(fruit);
    this.#turnTo(this.#resting);
    this.element.classList.remove("turning");
    [...this.#band.children].forEach((picture, place) =>
      picture.classList.toggle("on-the-line", place === OVERLAP + this.#resting),
    );
  }

  /**
   * @param {string} fruit
   * @param {number} seconds
   * @param {number} elapsed
   */
  spinTowards(fruit, seconds, elapsed) {
    const spin = { from: this.#resting, to: this.#fruits.indexOf(fruit), lap: LAP, seconds };
    this.#turnTo(positionAt(spin, elapsed));
    this.element.classList.toggle("turning", elapsed < seconds);
  }

  /** @param {number} position */
  #turnTo(position) {
    const centre = (OVERLAP + wrapped(position) + 0.5) / this.#band.children.length;
    this.#band.style.transform = `translateY(${-100 * centre}%)`;
  }
}

/** @param {Table} table */
export function mountReels(table) {
  const frame = find(".reels");
  const reels = Array.from({ length: cells }, (_, index) => new Reel(index));
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  let nextDraw = 0;

  function draw() {
    cancelAnimationFrame(nextDraw);
    const result = table.state.finished?.result ?? table.last;
    if (result?.fruits?.length !== cells) return; // none yet, or from before the machine changed
    frame.classList.toggle("veiled", table.revealing && stillness.matches);
    const words = table.revealing ? gettext("The reels are turning") : inWords(result.fruits);
    frame.setAttribute("aria-label", words);
    if (!table.revealing) reels.forEach((reel, index) => reel.restOn(result.fruits[index]));
    else if (!stillness.matches) spin(result);
  }

  /** @param {Result} result */
  function spin({ fruits, settled_at, reveal_at }) {
    const [seconds, elapsed] = [reveal_at, table.time.now()].map((at) => (at - settled_at) / 1000);
    reels.forEach((reel, index) =>
      reel.spinTowards(fruits[index], secondsFor(index, cells, seconds), elapsed),
    );
    nextDraw = requestAnimationFrame(draw);
  }

  find(".window").classList.toggle("long", cells >= LONG_ROW);
  frame.append(...reels.map((reel) => reel.element));
  table.watch(draw);
}
