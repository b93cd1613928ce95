/** Keeps each `data-refresh` element of the page current, from a fresh drawing of its address. */
import { poll } from "../../casino/js/polling.js";
import { timeLimit } from "../../casino/js/time-limit.js";

const ASK_EVERY = 3000;
const PATIENCE = 8000;

/** @type {(root: ParentNode) => HTMLElement[]} */
const partsOf = (root) => Array.from(root.querySelectorAll("[data-refresh]"));

/** @returns {() => unknown} asks now */
export function keepFresh() {
  if (!partsOf(document).length) return () => {};
  return poll(ASK_EVERY, fetchDrawing, (drawing) => {
    // Not under a form that is on its way: its answer brings a new page.
    if (drawing && !document.querySelector("button[aria-busy]")) draw(drawing);
  });
}

/** @returns {Promise<Document | null>} null if the casino could not say */
async function fetchDrawing() {
  try {
    const options = { headers: { "X-Refresh": "1" }, signal: timeLimit(PATIENCE) };
    const response = await fetch(location.href, options);
    if (response.status >= 500) return null;
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}

/** @param {Document} drawing */
function draw(drawing) {
  for (const part of partsOf(document)) {
    const fresh = drawing.getElementById(part.id);
    // The address now leads elsewhere: the night is over, the login has ended, or a code is used.
    if (!fresh) return location.replace(location.href.split("#")[0]);
    part.removeAttribute("aria-busy");
    // By its words, since a form's keys differ each time.
    if (fresh.textContent === part.textContent) continue;
    const focused = part.contains(document.activeElement) && document.activeElement?.id;
    part.replaceChildren(...Array.from(fresh.childNodes));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}
