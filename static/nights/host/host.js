/** Keeps the host's page current, counts down by the server's time, and says when it cannot. */
import { gettext } from "../../casino/js/i18n.js";
import { poll } from "../../casino/js/polling.js";
import { holdStill } from "../../casino/js/still.js";
import { timeLimit } from "../../casino/js/time-limit.js";
import { inFigures } from "../countdown.js";
import { patch } from "./patch.js";

const ASK_EVERY = 2000;
const PATIENCE = 6000;
const TICK = 250;
const NEARLY_OVER = 5 * 60_000;

const hub = /** @type {HTMLElement} */ (document.getElementById("hub"));
const banner = /** @type {HTMLElement} */ (document.querySelector(".out-of-touch"));
let serverAhead = 0;

function setTheClock() {
  serverAhead = Number(hub.dataset.now) - Date.now();
  tick();
}

function tick() {
  const face = document.getElementById("countdown");
  if (!face) return;
  const left = Number(face.dataset.endsAt) - Date.now() - serverAhead;
  face.textContent = inFigures(left);
  face.classList.toggle("nearly-over", left <= NEARLY_OVER);
}

/** @returns {Promise<Element | string>} the page as it is now, or why that is not known */
async function fetchPage() {
  const outOfTouch = gettext("Out of touch with the casino, so this may be old. Trying again…");
  try {
    const signal = timeLimit(PATIENCE);
    const response = await fetch(hub.dataset.url ?? "", { signal, redirect: "manual" });
    if (response.type === "opaqueredirect" || response.status === 403) {
      return gettext("You are no longer logged in as the host. Load the page again.");
    }
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.getElementById("hub") ?? outOfTouch;
  } catch {
    return outOfTouch;
  }
}

/** @param {Element} fresh */
function draw(fresh) {
  // What was said of the last tap may no longer be so.
  if (fresh.getAttribute("data-state") !== hub.dataset.state) {
    document.querySelector(".notices")?.remove();
  }
  patch(hub, fresh);
  setTheClock();
}

/** @param {Element | string} answer */
function take(answer) {
  const trouble = typeof answer === "string" ? answer : "";
  if (banner.textContent !== trouble) banner.textContent = trouble;
  // A tap that is on its way has its own answer.
  if (typeof answer !== "string" && !hub.querySelector("[aria-busy=true]")) {
    holdStill(() => draw(answer));
  }
}

setTheClock();
setInterval(tick, TICK);
poll(ASK_EVERY, fetchPage, take);
