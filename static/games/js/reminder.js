/** The reminder that interrupts between rounds, until the player chooses what to do. */
import { closeDialog, isOpen, openDialog } from "../../casino/js/dialogs.js";
import { gettext } from "../../casino/js/i18n.js";
import { fromWire } from "../../casino/js/money.js";
import { timeLimit } from "../../casino/js/time-limit.js";
import { find, setText } from "./dom.js";
import { Memory } from "./memory.js";
import { onOutcome } from "./outcome.js";

/** @import { Table } from "./table.js" */

const TIME_TO_READ_A_RESULT = 2500;
const LONGEST_WAIT = 60_000;
const PATIENCE = 8000;

export class Reminder {
  /** @type {HTMLDialogElement} */
  #dialog = find("dialog.reminder");
  #table;
  #tabs;
  #dueAt = 0;
  #notBefore = 0;
  #isDemanded = false;
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#tabs = new Memory("reminder", table.player, "localStorage");
    table.on("snapshot", ({ you }) => this.#postpone(you.visit?.remind_at ?? 0));
    table.on("refused", ({ error }) => (this.#isDemanded ||= error === "reminder_due"));
    onOutcome(table, () => (this.#notBefore = table.time.now() + TIME_TO_READ_A_RESULT));
    table.watch(() => this.#draw());
    // Another tab has carried on. By storage, since Safari 15.0 has no BroadcastChannel.
    addEventListener("storage", () => this.#postpone(this.#tabs.recall("due-at", 0)));
    find("[data-carry-on]").addEventListener("submit", (event) => this.#carryOn(event));
    // Escape is no answer, and a browser may close the dialog in spite of that.
    this.#dialog.addEventListener("cancel", (event) => event.preventDefault());
    this.#dialog.addEventListener("close", () => this.#draw());
  }

  /** @param {number} dueAt as the server gave it, to this tab or to another */
  #postpone(dueAt) {
    this.#dueAt = Math.max(this.#dueAt, dueAt);
    if (dueAt > this.#table.time.now()) this.#isDemanded = false;
    this.#draw();
  }

  #draw() {
    clearTimeout(this.#timer);
    const { phase, state, time } = this.#table;
    const hasStanding = state.you.bets?.some(({ standing }) => phase !== "settled" || standing);
    find("[data-standing]", this.#dialog).hidden = !(state.remembers && hasStanding);
    // Standing bets are decided behind an open reminder, which does not make way for them.
    const notBefore = state.remembers && isOpen(this.#dialog) ? 0 : this.#notBefore;
    const wait = Math.max(this.#dueAt || Infinity, notBefore) - time.now();
    if (wait > 0) this.#timer = setTimeout(() => this.#draw(), Math.min(wait, LONGEST_WAIT));
    if ((wait > 0 && !this.#isDemanded) || holdsCards(this.#table)) closeDialog(this.#dialog);
    else if (!isOpen(this.#dialog) && (this.#isDemanded || isBetweenRounds(this.#table))) {
      openDialog(this.#dialog);
    }
  }

  /** @param {SubmitEvent} event */
  async #carryOn(event) {
    event.preventDefault();
    const problem = find("[role=alert]", this.#dialog);
    setText(problem, "");
    try {
      const dueAt = await askToCarryOn(/** @type {HTMLFormElement} */ (event.target));
      this.#dueAt = dueAt;
      this.#postpone(dueAt);
      this.#tabs.keep("due-at", dueAt);
    } catch {
      setText(problem, gettext("The casino cannot be reached. Try again."));
    }
  }
}

/**
 * At a cash table, from the line-up until the result has been shown, even with nothing staked.
 * @type {(table: Table) => boolean}
 */
function holdsCards({ revealing, phase, state: { isCash, you } }) {
  if (!isCash) return false;
  return revealing ? Number.isInteger(you.position) : Boolean(you.in_hand);
}

/** @type {(table: Table) => boolean} */
function isBetweenRounds({ offline, revealing, phase, underWay, state: { isCash, you } }) {
  if (isCash && phase === "betting") return false; // who is dealt in may not be known yet
  const merelyStand = you.bets?.length > 0 && you.bets.every(({ stood }) => stood);
  const hasStake = phase !== "settled" && !merelyStand && fromWire(you.staked ?? "0.00") > 0;
  return !(offline || revealing || hasStake || underWay.length > 0);
}

/** @type {(form: HTMLFormElement) => Promise<number>} */
async function askToCarryOn(form) {
  const request = { method: "POST", body: new FormData(form) };
  const response = await fetch(form.action, { ...request, signal: timeLimit(PATIENCE) });
  if (response.status === 403) location.reload(); // a login in another tab has outdated the token
  if (!response.ok) throw new Error(response.statusText);
  return (await response.json()).remind_at;
}
