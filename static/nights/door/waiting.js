/** A page that waits at the door goes on once the host has opened, or staff have let it through. */
import { timeLimit } from "../../casino/js/time-limit.js";
import { onWaking } from "../../casino/js/waking.js";

// Spread out, so that a whole room neither asks nor comes in at the same moment.
const [SOONEST, LATEST] = [3000, 7000];
const PATIENCE = 5000;

const waiting = /** @type {HTMLElement} */ (document.querySelector("[data-watch]"));
const { watch, state } = /** @type {Record<string, string>} */ (waiting.dataset);
let timer = 0;

/** @returns {Promise<boolean>} false too if the casino cannot be reached */
async function hasChanged() {
  try {
    // Without cookies, the server reads no session.
    const response = await fetch(watch, { credentials: "omit", signal: timeLimit(PATIENCE) });
    return response.ok && (await response.json()).state !== state;
  } catch {
    return false;
  }
}

function askLater() {
  clearTimeout(timer);
  timer = setTimeout(ask, SOONEST + Math.random() * (LATEST - SOONEST));
}

async function ask() {
  if (document.hidden) return;
  // Not a reload, which would send again the form that this page may have answered.
  if (await hasChanged()) location.replace(location.pathname + location.search);
  else askLater();
}

askLater();
onWaking(ask);
