/** Notes a raffle's commitment while its night runs, and its entries between the end and the draw. */
import { inTurn } from "../../casino/js/stagger.js";
import { timeLimit } from "../../casino/js/time-limit.js";
import { onWaking } from "../../casino/js/waking.js";
import { keep, noteOn, raffles } from "./notes.js";

/** @import { RaffleTag } from "./notes.js" */

const PATIENCE = 10_000;
const WAIT_AFTER_A_FAILURE = 3000;

let retry = 0;

/** @param {RaffleTag} tag */
async function note({ raffle, pledgeUrl }) {
  if (noteOn(raffle).isClosed) return;
  const response = await fetch(pledgeUrl, { signal: timeLimit(PATIENCE) });
  if (response.status === 404) return; // the host has taken its prizes away
  const { is_closed: isClosed, commitment, entries, prizes } = await response.json();
  // What was noted first stands, also if another tab noted it meanwhile.
  const first = noteOn(raffle);
  if (!first.isClosed) {
    keep({ commitment, wasRunning: !isClosed, ...first, entries, prizes, isClosed });
  }
  dispatchEvent(new Event("raffle-noted"));
}

/** @param {RaffleTag[]} tags */
async function noteAll(tags) {
  try {
    await Promise.all(tags.map(note));
  } catch {
    clearTimeout(retry);
    retry = setTimeout(noteAgain, WAIT_AFTER_A_FAILURE);
  }
}

/** On its own pages, the bulletin says whether the night still runs. */
const runs = (/** @type {RaffleTag} */ { raffle }) =>
  raffle === `${document.body.dataset.night}-raffle` &&
  Boolean(document.querySelector(".bulletin:not([data-stage=over])"));

/** @type {(stillRuns: (tag: RaffleTag) => boolean) => RaffleTag[]} */
const withMoreToNote = (stillRuns) =>
  [...raffles.values()].filter((tag) => !(stillRuns(tag) && noteOn(tag.raffle).commitment));

/** For when the night may have ended. */
export const noteAgain = () => noteAll(withMoreToNote(runs));

noteAll(withMoreToNote((tag) => "runs" in tag));
onWaking(noteAgain);
// The bulletin above every page hears of the end.
new MutationObserver((changes) => {
  const isNews = (/** @type {MutationRecord} */ { target, oldValue }) =>
    /** @type {HTMLElement} */ (target).dataset.stage !== oldValue;
  if (changes.some(isNews)) inTurn(noteAgain);
}).observe(document.body, {
  subtree: true,
  attributeFilter: ["data-stage"],
  attributeOldValue: true,
});
