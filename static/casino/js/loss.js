/** Turns an open page into the one that tells of a lost database, and back again. */
import { timeLimit } from "./time-limit.js";

const PAUSE = 4000;
const PATIENCE = 8000;

async function health() {
  try {
    const response = await fetch("/healthz", { signal: timeLimit(PATIENCE) });
    return (await response.text()).trim();
  } catch {
    return null;
  }
}

/**
 * Asks the casino every few seconds, while the page is in sight and has a reason to.
 * @param {string} awaited what `/healthz` is to say
 * @param {() => boolean} hasReason
 * @param {string} [address] where to go then, if not to this page afresh
 */
function goWhen(awaited, hasReason, address) {
  setTimeout(async () => {
    if (!document.hidden && hasReason() && (await health()) === awaited) {
      // Not `reload`, which would send a form again. With a fragment it would only scroll.
      location.replace((address || location.href).split("#")[0]);
    }
    goWhen(awaited, hasReason, address);
  }, PAUSE);
}

/** @param {() => boolean} hasReason */
export function lookOutForLoss(hasReason) {
  goWhen("database lost", hasReason);
}

/** @param {string} [address] */
export function lookOutForRecovery(address) {
  goWhen("ok", () => true, address);
}
