/**
 * A player's commands, from the tap until the table's state shows them. The server takes an id
 * only once, so whatever is unanswered can always be sent again.
 */
import { randomId } from "../../casino/js/ids.js";

/** @import { Memory } from "./memory.js" */
/** @import { Command, Message } from "./protocol.js" */

/**
 * @typedef {object} Entry
 * @property {Command} command
 * @property {boolean} [waits] to be sent when the pause is over
 * @property {number | null} step at which it was accepted; null while it is unanswered
 */

const RETRY_AFTER = 1000;

export class Outbox {
  /** @type {Entry[]} oldest first */
  entries;
  #memory;
  #transmit;
  #retry = 0;

  /**
   * @param {Memory} memory
   * @param {(command: Command) => void} transmit
   */
  constructor(memory, transmit) {
    this.#memory = memory;
    this.#transmit = transmit;
    this.entries = memory.recall("unanswered", []).map((command) => ({ command, step: null }));
  }

  /** @param {Message} message */
  post(message) {
    const command = { ...message, id: randomId() };
    const waits = this.#retry !== 0; // or it would overtake those that were turned back
    this.entries.push({ command, step: null, waits });
    this.#save();
    if (!waits) this.#transmit(command);
  }

  /** @param {(entry: Entry) => unknown} [which] by default, all that are unanswered */
  resend(which = ({ step }) => step === null) {
    clearTimeout(this.#retry);
    this.#retry = 0;
    for (const entry of this.entries.filter(which)) {
      entry.waits = false;
      this.#transmit(entry.command);
    }
  }

  /**
   * @param {Message} answer an `ack` or a `refused`
   * @returns {Command | null} the command, if this is the first final answer to it
   */
  answer(answer) {
    const entry = this.entries.find(
      ({ command, step }) => command.id === answer.id && step === null,
    );
    if (!entry) return null;
    if (answer.error === "unavailable" || answer.retry_after) {
      entry.waits = true;
      this.#retry ||= setTimeout(() => this.resend(({ waits }) => waits), RETRY_AFTER);
      return null;
    }
    if (answer.type === "ack") entry.step = answer.step;
    else this.entries = this.entries.filter((other) => other !== entry);
    this.#save();
    return entry.command;
  }

  /** @param {number} shown the step that the state has reached */
  retire(shown) {
    this.entries = this.entries.filter(({ step }) => step === null || step > shown);
  }

  #unanswered() {
    return this.entries.filter(({ step }) => step === null).map(({ command }) => command);
  }

  #save() {
    this.#memory.keep("unanswered", this.#unanswered());
  }
}
