/** A socket that notices when it has died, and comes back by itself. */
import { doorStatus } from "../../casino/js/door.js";
import { onWaking } from "../../casino/js/waking.js";

/** @import { Message } from "./protocol.js" */

const PING_EVERY = 5000;
const PATIENCE = 6000;
const PATIENCE_ON_WAKING = 600;
const FIRST_HANDSHAKE = 1000;
const FIRST_RETRY = 250;
const SLOWEST_RETRY = 4000;

/**
 * @typedef {object} Listener
 * @property {(message: Message) => void} onMessage
 * @property {() => void} onLost
 * @property {() => void} onShutOut the door no longer lets this player in
 * @property {boolean} [anonymous] the socket is no player's, so the door has no say in it
 */

/**
 * A page holds one socket, so the bulletin shares it with whichever part has opened it.
 * @type {{isTaken: boolean, onBulletin: (message: Message) => void, onFailing: () => void}}
 */
export const pageSocket = { isTaken: false, onBulletin() {}, onFailing() {} };

export class Connection {
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #heardAt = 0;
  #failures = 0;
  #watchdog = 0;
  #retry = 0;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#url = `${location.origin.replace(/^http/, "ws")}${path}${path.includes("?") ? "&" : "?"}page`;
    this.#listener = listener;
  }

  open() {
    pageSocket.isTaken = true;
    this.#connect(PATIENCE);
    setInterval(() => this.#ping(PATIENCE), PING_EVERY);
    addEventListener("offline", () => this.#ping(PATIENCE_ON_WAKING));
    onWaking(() => this.#wake());
  }

  /** @param {Message} message is dropped if the socket is not open */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {number} patience for the handshake */
  #connect(patience) {
    clearTimeout(this.#retry);
    this.#heardAt = Date.now();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#drop();
    this.#socket.onopen = () => {
      this.#stopExpecting();
      this.#expectWordWithin(PATIENCE);
    };
    this.#expectWordWithin(patience);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#stopExpecting();
    this.#heardAt = Date.now();
    if (message.type === "bulletin") return pageSocket.onBulletin(message);
    if (message.type !== "refused") this.#failures = 0; // a socket that is turned away backs off
    if (message.type !== "dismissed") this.#listener.onMessage(message);
    else if (this.#listener.anonymous) this.#listener.onShutOut();
    else this.#askTheDoor();
  }

  /**
   * A phone that has slept often holds a socket that looks open and is not. One that has missed a
   * ping is replaced unasked; any other gets a moment to answer.
   */
  #wake() {
    this.#failures = 0;
    if (!this.#socket || Date.now() - this.#heardAt > PING_EVERY + PATIENCE_ON_WAKING) {
      this.#hangUp();
      this.#connect(FIRST_HANDSHAKE); // the radio may still be asleep, and lose the first try
    } else if (this.#socket.readyState === WebSocket.OPEN) {
      this.#stopExpecting();
      this.#ping(PATIENCE_ON_WAKING);
    }
  }

  /** @param {number} patience */
  #ping(patience) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.send({ type: "ping" });
    this.#expectWordWithin(patience);
  }

  /** @param {number} patience */
  #expectWordWithin(patience) {
    this.#watchdog ||= setTimeout(() => this.#drop(), patience);
  }

  #stopExpecting() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  #hangUp() {
    if (!this.#socket) return;
    this.#stopExpecting();
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#listener.onLost();
  }

  #drop() {
    this.#hangUp();
    if (this.#failures > 0 && !this.#listener.anonymous) this.#askTheDoor();
    if (this.#failures > 0) pageSocket.onFailing();
    this.#retryLater();
  }

  /** At scattered times, so that a whole room of phones does not come back at once. */
  #retryLater() {
    const longest = Math.min(FIRST_RETRY * 2 ** this.#failures++, SLOWEST_RETRY);
    this.#retry = setTimeout(() => this.#connect(PATIENCE), longest * (0.5 + Math.random() / 2));
  }

  /** A refused handshake tells a browser nothing, so the reason has to be asked for. */
  async #askTheDoor() {
    const status = await doorStatus();
    if (status && status.presence !== "inside") this.#listener.onShutOut();
  }
}
