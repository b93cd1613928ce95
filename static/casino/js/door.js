/** An open page keeps its player's place, and follows them through the line. */
import { timeLimit } from "./time-limit.js";
import { onWaking } from "./waking.js";

/** @typedef {{presence: "inside" | "waiting" | "away" | "outside" | "anonymous", place: number | null}} DoorStatus */

const SECONDS_BETWEEN_ASKING = { inside: 25, waiting: 3, away: 3 };

/**
 * Ask where the player stands. Asking lets one who was only idle back in.
 * @returns {Promise<DoorStatus | null>} null if the casino cannot be reached
 */
export async function doorStatus() {
  try {
    const response = await fetch(document.body.dataset.door, { signal: timeLimit(5000) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

export function keepPlace() {
  const drawnAs = document.body.dataset.presence;
  const seconds = SECONDS_BETWEEN_ASKING[drawnAs];
  if (!seconds) return;

  async function ask() {
    // While the page is in sight, its table's socket or own.js does as much.
    if (drawnAs === "inside" && !document.hidden) return;
    const status = await doorStatus();
    const place = document.querySelector("[data-place]");
    if (status && status.presence !== drawnAs && document.querySelector("[data-floor]")) {
      location.reload();
    } else if (status?.place && place) {
      place.textContent = String(status.place);
    }
  }
  setInterval(ask, seconds * 1000);
  onWaking(ask);
}
