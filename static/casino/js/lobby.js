/** Keeps the lobby's tables current. The server draws them; this swaps in what has changed. */
import { Connection } from "../../games/js/connection.js";
import { tellIfTurnedAway } from "./offline.js";
import { holdStill } from "./still.js";

const floor = document.querySelector("[data-floor]");

/**
 * Replace only the parts that differ, so that a link keeps its focus, a tap its target, and the
 * list of rooms stays open.
 * @param {Element} shown
 * @param {Element} fresh
 */
function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const isContainer = shown.matches("[data-floor], nav, details, ul, li, footer");
  if (isContainer && shown.children.length === fresh.children.length) {
    [...fresh.children].forEach((child, index) => patch(shown.children[index], child));
  } else if (isContainer) {
    shown.replaceChildren(...fresh.childNodes);
  } else {
    shown.replaceWith(fresh);
  }
}

new Connection(`/ws/lobby/${location.search}`, {
  anonymous: true, // it is for those who are outside too
  onMessage(message) {
    tellIfTurnedAway(message);
    if (message.type !== "floor") return;
    const fresh = floor.cloneNode(false);
    fresh.innerHTML = message.html;
    holdStill(() => patch(floor, fresh));
  },
  onLost() {}, // the banner says so
  onShutOut() {},
}).open();
