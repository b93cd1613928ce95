/** Turns an open page into the one that tells of a lost database. */
import { timeLimit } from "./time-limit.js";

const PAUSE = 4000;
const PATIENCE = 8000;

async function isLost() {
  try {
    const response = await fetch("/healthz", { signal: timeLimit(PATIENCE) });
    return (await response.text()).trim() === "database lost";
  } catch {
    return false;
  }
}

/**
 * Asks the casino every few seconds, while the page is in sight and has a reason to.
 * @param {() => boolean} hasReason
 */
export function lookOutForLoss(hasReason) {
  setTimeout(async () => {
    // Not `reload`, which would send a refused form again.
    if (!document.hidden && hasReason() && (await isLost())) location.replace(location.pathname + location.search);
    lookOutForLoss(hasReason);
  }, PAUSE);
}
