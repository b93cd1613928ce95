/**
 * A live table as the page may show it. Every part of the page watches this and draws itself from
 * it. A result, and the chips that it brings, are held back here until `reveal_at`.
 */
import { fromWire } from "../../casino/js/money.js";
import { Connection } from "./connection.js";
import { Memory } from "./memory.js";
import { Outbox } from "./outbox.js";
import { ServerTime } from "./server-time.js";
import { advance as advanceTable, lastRound, UNKNOWN } from "./state.js";

/** @import { Command, Message } from "./protocol.js" */

export class Table {
  state = UNKNOWN;
  time = new ServerTime();
  offline = false;
  /** Whether the casino is waiting for its database. */
  heldUp = false;
  /** @type {string | null} why the server would not have this socket */
  turnedAway = null;
  /** @type {number | null} the balance to show */
  chips = null;
  /** Whether a result is known, but not yet to be shown. */
  revealing = false;

  #advance;
  #connection;
  #outbox;
  #awaitingSnapshot = true;
  #revealedRound = "";
  #revealTimer = 0;
  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {[string, (message: Message, command: Command) => void][]} */
  #listeners = [];

  /**
   * @param {{slug: string, player: string | null, onShutOut: () => void, path?: string,
   *   advance?: typeof advanceTable, recentKept?: number}} place
   *   with no player, and a path of its own, for a projector
   */
  constructor({ slug, player, onShutOut, path = `/ws/tables/${slug}/`, advance = advanceTable, recentKept }) {
    if (recentKept) this.state = { ...UNKNOWN, recentKept };
    this.#advance = advance;
    this.slug = slug;
    this.player = player;
    this.memory = new Memory(slug, player);
    this.preferences = new Memory("preferences", player, "localStorage");
    this.#outbox = new Outbox(this.memory, (command) => this.#transmit(command));
    this.#connection = new Connection(path, {
      anonymous: player === null,
      onMessage: (message) => this.#receive(message),
      onLost: () => this.#lose(),
      onShutOut,
    });
  }

  /** The state's phase, or `revealing` while the result is held back. */
  get phase() {
    return this.revealing ? "revealing" : this.state.phase;
  }

  /** Once closed, or after last orders, a table that remembers plays on only for the bets that stand. */
  get takesBets() {
    const { closing, remembers, last_orders } = this.state;
    return this.phase === "betting" && !closing && !(remembers && last_orders);
  }

  /** The last round to settle, once it may be shown. */
  get finished() {
    return this.revealing ? null : this.state.finished;
  }

  /** The present round's result, once it may be shown. */
  get result() {
    return this.phase === "settled" ? this.finished?.result : undefined;
  }

  /** The player's latest finished round here, on whichever device, once it may be shown. */
  get last() {
    return lastRound(this.state.last, this.finished);
  }

  get recent() {
    return this.state.recent.slice(this.revealing ? 1 : 0);
  }

  /** The commands that the state may not show yet, whatever their round. */
  get unshown() {
    return this.#outbox.entries;
  }

  /** This round's commands that the state may not show yet, oldest first. */
  get underWay() {
    return this.#outbox.entries.filter(({ command }) => command.round === this.state.round);
  }

  open() {
    this.#connection.open();
    this.refresh();
  }

  /** @param {Message} command gets its id here, and is sent until it is answered */
  send(command) {
    this.#outbox.post(command);
    this.refresh();
  }

  /** Ask for a new snapshot, for what no event tells of. */
  sync() {
    if (!this.#awaitingSnapshot) this.#connection.send({ type: "sync" });
  }

  /** @param {() => void} draw is called after every change */
  watch(draw) {
    this.#watchers.push(draw);
  }

  /**
   * For what happens once, such as a notice. An `ack` or a `refused` comes with its command.
   * @param {string} type
   * @param {(message: Message, command: Command) => void} listener
   */
  on(type, listener) {
    this.#listeners.push([type, listener]);
  }

  /** Nothing new may overtake the older commands that are sent again after the snapshot. */
  #transmit(/** @type {Command} */ command) {
    if (!this.#awaitingSnapshot) this.#connection.send(command);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "snapshot") this.time.set(message.now);
    else if (message.now && !this.time.hear(message.now)) this.#awaitSnapshot();
    if (message.type === "snapshot") this.#startFrom(message);
    else if (message.type === "service") this.heldUp = !message.available;
    else if (message.type === "ack" || message.type === "refused") this.#takeAnswer(message);
    else if (message.type === "pong") this.#askForSnapshotIfAwaited();
    else if (this.#follows(message)) this.#apply(message);
    this.refresh();
  }

  /** @param {Message} snapshot */
  #startFrom(snapshot) {
    this.#awaitingSnapshot = this.offline = this.heldUp = false;
    this.turnedAway = null;
    this.#apply(snapshot);
    // Its chips already hold what the round returned, which may not be for showing yet.
    // At a machine, that has gone into the credit instead.
    const { credit, returned = "0.00" } = snapshot.you ?? {};
    this.chips = Math.max(0, this.state.balance.chips - (credit ? 0 : fromWire(returned)));
    this.#outbox.resend();
  }

  /** @param {Message} answer */
  #takeAnswer(answer) {
    if (answer.id === null && this.#awaitingSnapshot) this.turnedAway = answer.message;
    const command = this.#outbox.answer(answer);
    if (command) this.#tell(answer, command);
  }

  /** Whether the message comes next. After a gap nothing does, until a new snapshot. */
  #follows(/** @type {Message} */ { seq, type }) {
    if (this.#awaitingSnapshot) return false;
    if (seq > this.state.seq + 1 || type === "resumed") {
      this.#awaitSnapshot();
      return false;
    }
    return seq === undefined || seq === this.state.seq + 1;
  }

  #awaitSnapshot() {
    if (this.#awaitingSnapshot) return;
    this.#awaitingSnapshot = true;
    this.#askForSnapshotIfAwaited();
  }

  /** Also at every `pong`, so that a lost snapshot cannot leave the page waiting for ever. */
  #askForSnapshotIfAwaited() {
    if (this.#awaitingSnapshot) this.#connection.send({ type: "sync" });
  }

  /** @param {Message} message */
  #apply(message) {
    this.state = this.#advance(this.state, message);
    this.#tell(message);
  }

  /**
   * @param {Message} message
   * @param {any} [command]
   */
  #tell(message, command) {
    for (const [type, listener] of this.#listeners) {
      if (type === message.type) listener(message, command);
    }
  }

  #lose() {
    this.#awaitingSnapshot = this.offline = true;
    this.refresh();
  }

  /** Draw again. A part of the page that has news of its own may ask for it. */
  refresh() {
    this.#outbox.retire(this.state.step);
    this.#holdBackResult();
    if (!this.revealing && this.chips !== null) this.chips = this.state.balance.chips;
    for (const draw of this.#watchers) draw();
  }

  #holdBackResult() {
    clearTimeout(this.#revealTimer);
    const result = this.state.finished?.result;
    const isNew = result && result.round !== this.#revealedRound;
    const wait = isNew && !this.time.isAhead(result.settled_at) ? result.reveal_at - this.time.now() : 0;
    this.revealing = wait > 0;
    if (this.revealing) this.#revealTimer = setTimeout(() => this.refresh(), wait);
    else this.#revealedRound = result?.round ?? "";
  }
}
