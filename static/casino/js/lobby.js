/** Keeps the lobby's tables current. The server draws them; this swaps in what has changed. */
import { onWaking } from "./waking.js";

const RETRY_MILLISECONDS = 3000;
const floor = document.querySelector("[data-floor]");

/**
 * Replace only the parts that differ, so that a link keeps its focus and a tap its target.
 * @param {Element} shown
 * @param {Element} fresh
 */
function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const isContainer = shown.matches("[data-floor], ul, li, footer");
  if (isContainer && shown.children.length === fresh.children.length) {
    [...fresh.children].forEach((child, index) => patch(shown.children[index], child));
  } else if (isContainer) {
    shown.replaceChildren(...fresh.childNodes);
  } else {
    shown.replaceWith(fresh);
  }
}

/** @type {WebSocket | undefined} */
let socket;
let retry = 0;

/** Always on a new socket: after a sleep, the old one may look open and be dead. */
function watch() {
  clearTimeout(retry);
  if (socket) socket.onclose = null;
  socket?.close();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/lobby/`);
  socket.addEventListener("message", ({ data }) => {
    const { type, html } = JSON.parse(data);
    if (type !== "floor") return;
    const fresh = floor.cloneNode(false);
    fresh.innerHTML = html;
    patch(floor, fresh);
  });
  socket.onclose = () => (retry = setTimeout(watch, RETRY_MILLISECONDS));
}

watch();
onWaking(watch);
