/**
 * Shows a round one card at a time. The server deals at once, and allows each entry of the account
 * its `seconds`; so each is due at a time counted back from the start of the turn, or from the
 * result. A page that reloads takes up the same deal at the same card.
 */

/** @import { Table } from "../js/table.js" */
/** @import { Box, Entry, Scene } from "./shapes.js" */

/** When a quick player has got ahead of the page, it catches up at this pace. */
const HURRIED = 130;

export class Dealing {
  #table;
  #shown = 0;
  #notBefore = 0;
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    table.on("opened", () => (this.#shown = 0));
    table.on("snapshot", () => {
      this.#shown = this.#account.filter((_, at) => this.#dueAt(at) <= table.time.now()).length;
    });
  }

  /** @returns {Scene} */
  get scene() {
    const { croupier = null, boxes = [], asked = [], account = [] } = this.#table.state.view;
    if (account.length === 0 || this.#table.phase === "settled") {
      return { croupier, boxes, asked, account, dealing: false };
    }
    this.#advance();
    const told = account.slice(0, this.#shown);
    const dealing =
      this.#table.time.now() < this.#dueAt(account.length) ||
      account.slice(this.#shown).some((/** @type {Entry} */ { type }) => type !== "choice");
    return {
      croupier: told.filter((/** @type {Entry} */ { seat }) => seat === null).pop()?.croupier ?? null,
      boxes: boxes.map((/** @type {Box} */ box) => boxSoFar(box, told, account)),
      asked: dealing ? [] : asked,
      account: told,
      dealing: dealing || this.#table.revealing,
    };
  }

  /** @returns {Entry[]} */
  get #account() {
    return this.#table.state.view.account ?? [];
  }

  #advance() {
    const now = this.#table.time.now();
    const next = () => Math.max(this.#dueAt(this.#shown), this.#notBefore);
    while (this.#shown < this.#account.length && next() <= now) {
      this.#notBefore = now + Math.min(HURRIED, this.#account[this.#shown++].seconds * 1000);
    }
    if (next() <= now) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#table.refresh(), next() - now + 1);
  }

  /** @param {number} position in the account; one past its end gives the end of the dealing */
  #dueAt(position) {
    const { phase, finished, clock, settings } = this.#table.state;
    const turnStarts = clock && settings ? clock.deadline - settings.turn_seconds * 1000 : 0;
    const end = phase === "settled" && finished ? finished.result.reveal_at : turnStarts;
    return this.#account.slice(position).reduce((time, { seconds }) => time - seconds * 1000, end);
  }
}

/** @type {(box: Box, told: Entry[], account: Entry[]) => Box} */
function boxSoFar({ seat, player }, told, account) {
  const isAboutSeat = (/** @type {Entry} */ entry) => entry.seat === seat;
  const beforeItsFirstCard = { ...account.find(isAboutSeat)?.box, hands: [] };
  return { seat, player, ...(told.filter(isAboutSeat).pop()?.box ?? beforeItsFirstCard) };
}
