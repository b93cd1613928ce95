/** What this browser has noted of a raffle, before its draw. */
import { Notebook } from "../../games/fairness/notebook.js";

/**
 * @typedef {{player: string, tickets: number}} Entry
 *
 * @typedef {object} RaffleNote
 * @property {string} round
 * @property {string} [commitment] the first that was seen
 * @property {boolean} [wasRunning] whether the night was still on then
 * @property {Entry[]} [entries]
 * @property {string[]} [prizes]
 * @property {boolean} [isClosed] there is nothing more to note
 */

/** @typedef {{raffle: string, opened: string, pledgeUrl: string, runs?: string}} RaffleTag */

/**
 * Those that templates/nights/results/_raffle_note.html names on this page.
 * @type {Map<string, RaffleTag>}
 */
export const raffles = new Map(
  [...document.querySelectorAll("script[data-raffle]")].map((script) => {
    const tag = /** @type {RaffleTag} */ (/** @type {HTMLElement} */ (script).dataset);
    return [tag.raffle, tag];
  }),
);

// The opening tells a night from its namesake in an earlier casino at this address.
const notebooks = new Map(
  [...raffles].map(([round, { opened }]) => [round, new Notebook(`raffle-${opened}`)]),
);

/** @type {(round: string) => RaffleNote} */
export const noteOn = (round) => notebooks.get(round)?.noteOn(round) ?? { round };

/** @param {RaffleNote} note */
export function keep(note) {
  notebooks.get(note.round)?.keep(/** @type {any} */ (note));
}
