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
let [stays, close] = [[], () => {}];

/** @param {number} port */
const eveningAt = (port) => ({
  /** @param {{people: object[], staff?: object, arrive: number, seconds: number}} plan */
  async evening({ people, staff, places, sights, arrive, seconds }) {
    const desk = new Browser(port, notebook, { language: LANGUAGES[0], cookies: staff });
    const venue = { places, sights, desk, isClosing: false };
    venue.closing = new Promise((resolve) => {
      close = () => resolve(Object.assign(venue, { isClosing: true }));
    });
    stays = people.map(async ({ cookies, ...who }, number) => {
      const language = LANGUAGES[number % LANGUAGES.length];
      const guest = new Guest(new Browser(port, notebook, { language, cookies }), venue, who);
      guests.push(guest);
      await sleep(between(0, arrive));
      await guest.spendTheEvening();
    });
    await sleep(seconds * 1000);
    close();
    await Promise.all(stays);
    return notebook.tearOff();
  },

  /** After last orders, until every page has heard that play is over. */
  async untilOver() {
    while (!guests.every(({ page }) => page.stage === "over")) await sleep(200);
    await sleep(AFTERMATH_MS);
    return notebook.tearOff();
  },

  /** @param {{kind: string, path: string, within: number}} plan */
  async rush({ kind, path, within }) {
    return this.everyone(within, (guest) => guest.go(kind, path));
  },

  /** @param {{within: number}} plan */
  async cashOut({ within }) {
    return this.everyone(within, (guest) => guest.cashOut());
  },

  /** @type {(seconds: number, act: (guest: Guest) => Promise<unknown>) => Promise<object>} */
  async everyone(seconds, act) {
    await Promise.all(guests.map((guest) => sleep(between(0, seconds)).then(() => act(guest))));
    await sleep(AFTERMATH_MS);
    return notebook.tearOff();
  },
});

module.exports = { eveningAt };
