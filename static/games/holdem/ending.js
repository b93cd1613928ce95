/** How a hand ended that is no longer on the table. */
import { timeLimit } from "../../casino/js/time-limit.js";
import { roundUrl } from "../js/shell.js";
import { pictureOf, withCosts } from "./picture.js";

/** @import { Entry, Picture } from "./shapes.js" */

/** @typedef {Picture & {told: Entry[], cards: string[]}} Ending `cards` are the viewer's */

const PATIENCE = 20_000;

/**
 * Null for a hand without a result. It fails if the casino cannot be reached.
 * @type {(round: string) => Promise<Ending | null>}
 */
export async function fetchEnding(round) {
  const response = await fetch(`${roundUrl(round)}ending.json`, { signal: timeLimit(PATIENCE) });
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(response.statusText);
  const { view, cards } = await response.json();
  const told = withCosts(view.account);
  return { ...pictureOf(view.places, told), told, cards };
}
