/** Keeps the standings current. The server draws the board once for all; this marks one's own line. */

import { tellIfTurnedAway } from "../casino/js/offline.js";
import { holdStill } from "../casino/js/still.js";
import { Connection } from "../games/js/connection.js";
import { find, setText } from "../games/js/dom.js";

/**
 * @typedef {{type: "standings", final: boolean, heading: string, html: string, own: string,
 *   line: number | null}} Standings
 */

const page = find(".standings");

/** @param {Standings} standings */
function draw({ final, heading, html, own, line }) {
  page.classList.toggle("is-final", final);
  setText(find("h1", page), heading);
  setText(find("[data-own-place]", page), own);
  find("[data-board]", page).innerHTML = html;
  if (line === null) return;
  page.querySelectorAll(".leaders li")[line]?.setAttribute("aria-current", "true");
}

new Connection("/ws/standings/", {
  anonymous: true,
  onMessage(message) {
    tellIfTurnedAway(message);
    if (message.type === "standings") holdStill(() => draw(/** @type {Standings} */ (message)));
  },
  onLost() {}, // the banner says so
  onShutOut() {},
}).open();
