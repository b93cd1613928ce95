// The steps of an evening. Each answers with all that was noted since the last.

const { setTimeout: sleep } = require("node:timers/promises");
const { Browser } = require("./browser");
const { between } = require("./games");
const { Guest } = require("./guest");
const { Notebook } = require("./notebook");

const LANGUAGES = ["en-GB", "es", "ca"];
const AFTERMATH_MS = 10_000; // in which pages that have just opened ask for more

const notebook = new Notebook();
/** @type {Guest[]} */
const guests = [];

/**
 * @typedef {object} Plan
 * @property {(import("./guest").Person & {cookies?: Record<string, string>})[]} people
 * @property {Record<string, string>} staff the cookies of whoever works the desk
 * @property {[string, string][]} places
 * @property {Record<string, string>} sights
 * @property {number} arrive within so many seconds
 * @property {number} seconds
 */

/** @type {(seconds: number, act: (guest: Guest) => Promise<unknown>) => Promise<object>} */
async function everyoneWithin(seconds, act) {
  await Promise.all(guests.map((guest) => sleep(between(0, seconds)).then(() => act(guest))));
  await sleep(AFTERMATH_MS);
  return notebook.tearOff();
}

/** @param {number} port */
const eveningAt = (port) => ({
  /** @param {Plan} plan */
  async evening({ people, staff, places, sights, arrive, seconds }) {
    const desk = new Browser(port, notebook, { language: LANGUAGES[0], cookies: staff });
    const closing = sleep(seconds * 1000).then(() => Object.assign(venue, { isClosing: true }));
    /** @type {import("./guest").Venue} */
    const venue = { places, sights, desk, closing, isClosing: false };
    const stays = people.map(async ({ cookies, ...who }, number) => {
      const language = LANGUAGES[number % LANGUAGES.length];
      const guest = new Guest(new Browser(port, notebook, { language, cookies }), venue, who);
      guests.push(guest);
      await sleep(between(0, arrive));
      await guest.spendTheEvening();
    });
    await Promise.all(stays);
    return notebook.tearOff();
  },

  /** After last orders, until every page has heard that play is over. */
  async untilOver() {
    while (!guests.every(({ page }) => page?.stage === "over")) await sleep(200);
    await sleep(AFTERMATH_MS);
    return notebook.tearOff();
  },

  /** @param {{kind: string, path: string, within: number}} plan */
  async rush({ kind, path, within }) {
    return everyoneWithin(within, (guest) => guest.go(kind, path));
  },

  /** @param {{within: number}} plan */
  async cashOut({ within }) {
    return everyoneWithin(within, (guest) => guest.cashOut());
  },
});

module.exports = { eveningAt };
