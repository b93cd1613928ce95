/** Keeps current what a page says of its own player: their chips, credit, limits and the door. */
import { fromWire, show } from "./money.js";
import { holdStill } from "./still.js";
import { timeLimit } from "./time-limit.js";
import { onWaking } from "./waking.js";

/**
 * @typedef {object} Answer
 * @property {string} presence
 * @property {string} chips
 * @property {string} purse not at a night
 * @property {string} [night] whose chips these are, if not the house's
 * @property {Record<string, string>} parts HTML, by the `data-own` of the element that holds it
 * @property {number} again_in seconds
 */

/** @typedef {HTMLElement & {dataset: {own: string}}} Part */

const WAIT_ON_AN_OLD_PAGE = 2000;
const WAIT_AFTER_A_FAILURE = 5000;
const PATIENCE = 8000;

const page = /** @type {Record<string, string>} */ (document.body.dataset);
const { ownUrl, here, presence, night, againIn } = page;
const parts = /** @type {Part[]} */ ([...document.querySelectorAll("[data-own]")]);
const balance = /** @type {HTMLElement} */ (document.querySelector(".balance"));
// A table's socket keeps its chips, and credit elsewhere changes only while the player is away.
const isTable = document.body.classList.contains("at-table");
let [timer, latest] = [0, 0];

/** @returns {Promise<Answer | null>} */
async function fetchAnswer() {
  const query = new URLSearchParams([
    ["page", here],
    ...parts.map(({ dataset }) => ["part", dataset.own]),
  ]);
  try {
    const response = await fetch(`${ownUrl}?${query}`, { signal: timeLimit(PATIENCE) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

export async function ask() {
  clearTimeout(timer);
  if (document.hidden) return;
  const asking = ++latest;
  const answer = await fetchAnswer();
  if (asking !== latest) return;
  if (!answer) {
    timer = setTimeout(ask, WAIT_AFTER_A_FAILURE);
  } else if (isOutdatedBy(answer) && document.querySelector("[data-follows-door]")) {
    // A form on its way may be the cause, and has its own answer. Not `reload`, which would send
    // a refused form again.
    if (document.querySelector("[aria-busy=true]")) timer = setTimeout(ask, WAIT_AFTER_A_FAILURE);
    else location.replace(here);
  } else if (answer.parts && answer.night === night) {
    holdStill(() => draw(answer));
    if (!isTable || document.querySelector(".credit-line")) {
      timer = setTimeout(ask, answer.again_in * 1000);
    }
  } else if (!(isTable && answer.parts)) {
    balance.hidden = true; // logged out in another tab, or gone between a night and the house
  }
}

/** @type {(answer: Answer) => boolean} */
const isOutdatedBy = (answer) => answer.presence !== presence || answer.night !== night;

/** @param {Answer} answer */
function draw({ chips, purse, parts: drawn }) {
  for (const part of parts) {
    const fresh = /** @type {Part} */ (part.cloneNode(false));
    fresh.innerHTML = drawn[part.dataset.own].trim();
    if (withoutKeys(fresh) !== withoutKeys(part)) part.replaceChildren(...fresh.childNodes);
  }
  for (const figure of document.querySelectorAll("[data-purse]")) {
    figure.textContent = show(fromWire(purse));
  }
  if (isTable) return;
  balance.hidden = false;
  const count = /** @type {HTMLElement} */ (document.querySelector("[data-chips]"));
  count.textContent = show(fromWire(chips));
  // The default shows only while nothing has been typed over it.
  /** @type {HTMLInputElement | null} */
  const all = document.querySelector("[data-all-chips]:not(:focus)");
  if (all) all.defaultValue = fromWire(chips) ? chips : "";
}

/**
 * Keys differ at every drawing, and a form that may be on its way must keep those that it has.
 * @type {(part: Element) => string}
 */
const withoutKeys = (part) =>
  part.innerHTML.replace(
    /name="(csrfmiddlewaretoken|once|key)" value="[^"]*"| aria-busy="true"/g,
    "",
  );

// After Back, the page may be from the browser's cache.
const arrival = performance.getEntriesByType("navigation")[0]?.toJSON().type;
const mayBeOld = arrival !== "navigate" && arrival !== "reload";
if (!isTable) timer = setTimeout(ask, mayBeOld ? WAIT_ON_AN_OLD_PAGE : Number(againIn) * 1000);
onWaking(ask);
addEventListener("focus", ask); // two windows side by side are both visible
