// One guest with a phone: in at the door, from table to table, and out with the results.

const { setTimeout: sleep } = require("node:timers/promises");
const { formIn } = require("./browser");
const { anyOf, between, HABITS } = require("./games");
const { Page } = require("./page");

const LOCKS_THE_PHONE = 0.3; // of the stays at a table
const ASKS_FOR_A_TOP_UP = 0.15; // of the pauses between them

/**
 * @typedef {object} Venue
 * @property {[game: string, path: string][]} places each as often as it is to be chosen
 * @property {Record<string, string>} sights the pages to look at in a pause, by kind
 * @property {import("./browser").Browser} desk
 * @property {Promise<unknown>} closing
 * @property {boolean} isClosing
 */

/** @typedef {{nickname: string, ticket?: number, code?: string}} Person */

class Guest {
  /** @type {Page | null} */
  page = null;

  /**
   * @param {import("./browser").Browser} browser
   * @param {Venue} venue
   * @param {Person} who
   */
  constructor(browser, venue, who) {
    this.browser = browser;
    this.venue = venue;
    this.nickname = who.nickname;
    this.ticket = who.ticket;
    this.code = who.code;
  }

  /** @type {(kind: string, path: string, form?: Record<string, string>) => Promise<Page>} */
  async go(kind, path, form) {
    const loaded = await this.browser.ask(kind, path, form);
    this.page?.close();
    const page = new Page(this.browser, loaded);
    this.page = page;
    page.onShutOut = () => this.go("lobby", "/");
    await this.browser.loadFiles(loaded.text);
    if (this.page === page) page.open();
    return page;
  }

  async spendTheEvening() {
    await (this.code ? this.#comeByTicket() : this.go("lobby", "/"));
    while (await this.#pause(between(3, 8))) {
      const [game, path] = anyOf(this.venue.places);
      await this.#play(game, path);
      if (this.venue.isClosing) return;
      await this.go("lobby", "/");
      if (!(await this.#pause(between(2, 5)))) return;
      const isShort = this.ticket && Math.random() < ASKS_FOR_A_TOP_UP;
      await (isShort ? this.#topUp() : this.go(...anyOf(Object.entries(this.venue.sights))));
      if (!(await this.#pause(between(4, 10)))) return;
      await this.go("lobby", "/");
    }
  }

  async cashOut() {
    const { html } = await this.go("cashier", "/cashier/");
    const path = "/cashier/cash-out/";
    await sleep(between(1, 3));
    const { html: after } = await this.go("cash_out", path, formIn(html, path));
    if (!after.includes("notice success")) this.browser.notebook.refuse("cashing out");
  }

  /**
   * And say whether the evening goes on.
   * @param {number} ms
   */
  async #pause(ms) {
    await Promise.race([sleep(ms), this.venue.closing]);
    return !this.venue.isClosing;
  }

  async #comeByTicket() {
    const path = `/join/${this.code}/`;
    const { html } = await this.go("ticket", path);
    await sleep(between(3, 8));
    const typed = { nickname: this.nickname, birth_date: "1990-05-17" };
    const { path: reached } = await this.go("admission", path, { ...formIn(html), ...typed });
    if (reached !== "/") this.browser.notebook.refuse(`${this.nickname} at the door`);
  }

  /** @type {(game: string, path: string) => Promise<void>} */
  async #play(game, path) {
    const page = await this.go("table", path);
    page.follow = HABITS[game](page, this.nickname);
    if (!(await this.#pause(between(15, 45)))) return;
    if (Math.random() < LOCKS_THE_PHONE) {
      page.close();
      await this.#pause(between(10, 30));
      page.wake();
    }
    if (!(await this.#pause(between(15, 45)))) return;
    if (game === "slots") page.command("collect");
    page.command("leave");
    await sleep(between(0.5, 1));
  }

  async #topUp() {
    const [{ desk }, path] = [this.venue, `/desk/guests/${this.ticket}/`];
    await this.go("my_code", "/my-code/");
    await sleep(between(2, 5));
    const { text } = await desk.ask("desk", path);
    await sleep(between(1, 3));
    if (!this.venue.isClosing) await desk.ask("top_up", `${path}top-up/`, formIn(text, "top-up/"));
  }
}

module.exports = { Guest };
