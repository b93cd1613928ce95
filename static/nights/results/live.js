/** The socket of a page of a night's results. */
import { tellIfTurnedAway } from "../../casino/js/offline.js";
import { Connection } from "../../games/js/connection.js";
import { find } from "../../games/js/dom.js";
import { SUSPENSE } from "../suspense.js";

/**
 * @typedef {{type: "results", stage: string, heading: string, html: string, raffle: string,
 *   own: string, line: number | null}} Results
 */

export const page = find(".results");

/** @param {(results: Results) => void} draw */
export function follow(draw) {
  const { night, part } = page.dataset;
  let wait = 0;
  new Connection(`/ws/nights/${night}/${part ? `?part=${part}` : ""}`, {
    anonymous: true,
    onMessage(message) {
      tellIfTurnedAway(message);
      if (message.type !== "results") return;
      const results = /** @type {Results} */ (message);
      setTimeout(() => draw(results), wait);
      if (results.stage === "over") wait = SUSPENSE; // what is still to come is the raffle
    },
    onLost() {}, // the banner says so
    onShutOut() {},
  }).open();
}

/**
 * Put in what the server drew, unless it is there already. A link keeps the keyboard's focus.
 * @type {(element: Element, html: string) => void}
 */
export function redraw(element, html) {
  const fresh = /** @type {Element} */ (element.cloneNode(false));
  fresh.innerHTML = html;
  if (fresh.innerHTML === element.innerHTML) return;
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...fresh.childNodes);
  if (focused)
    [...element.querySelectorAll("a")]
      .find((a) => a.isEqualNode(focused))
      ?.focus({ preventScroll: true });
}
