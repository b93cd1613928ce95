/** Which scenes take turns at each point of a night, and for how long. No page, and no clock. */

/** @import { Finale, Programme } from "./shapes.js" */

export const LAST_MINUTES = 5 * 60_000;
/** The winner has the wall for this long; or for the shorter time, if the raffle is waiting. */
export const APPLAUSE = 15_000;
const BRIEF_APPLAUSE = 6000;
export const PODIUM_PLACES = 3;

/** @type {Record<string, number>} */
export const SECONDS_OF = {
  welcome: 12,
  standings: 18,
  felt: 25,
  podium: 18,
  prizes: 12,
  entries: 18,
  draw: 0,
  winners: 18,
  thanks: 18,
};

/**
 * @param {Programme} programme
 * @param {number} now
 * @param {boolean} isWinnerNew whether the raffle has only just had one
 * @returns {string[]}
 */
export function scenesFor({ stage, ends_at, ranking, finale }, now, isWinnerNew) {
  if (finale) return closingScenes(finale, now, isWinnerNew);
  if (stage === "planned") return ["welcome"];
  const isClosing = stage !== "open" || (ends_at !== null && ends_at - now <= LAST_MINUTES);
  if (isClosing) return ["standings", "felt"];
  return ranking.length
    ? ["standings", "felt", "standings", "felt", "welcome"]
    : ["welcome", "felt"];
}

/** @type {(finale: Finale, now: number, isWinnerNew: boolean) => string[]} */
function closingScenes(finale, now, isWinnerNew) {
  const { awards, tombola } = finale;
  const isDrawing = tombola && tombola.seed !== null && (!tombola.done || isWinnerNew);
  if (now < crownedAt(finale) + (isDrawing ? BRIEF_APPLAUSE : APPLAUSE)) return ["podium"];
  if (isDrawing) return ["draw"];
  const prizes = awards.some(({ place }) => place > PODIUM_PLACES) ? ["prizes"] : [];
  if (!tombola) return ["podium", ...prizes, "thanks"];
  return ["podium", ...prizes, ...(tombola.done ? ["winners", "thanks"] : ["entries"])];
}

/** @param {Finale} finale */
export const crownedAt = ({ awards, ended_at }) => awards[0]?.shown_at ?? ended_at;
