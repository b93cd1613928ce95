/** A socket that notices when it has died, and comes back by itself. */
import { doorStatus } from "../../casino/js/door.js";

/** @import { Message } from "./protocol.js" */

const PING_EVERY = 5000;
const PATIENCE = 6000;
const PATIENCE_ON_WAKING = 1500;
const FIRST_RETRY = 250;
const SLOWEST_RETRY = 4000;

/**
 * @typedef {object} Listener
 * @property {(message: Message) => void} onMessage
 * @property {() => void} onLost
 * @property {() => void} onShutOut the door no longer lets this player in
 */

export class Connection {
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #watchdog = 0;
  #retry = 0;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#listener = listener;
  }

  open() {
    this.#connect();
    setInterval(() => this.#ping(PATIENCE), PING_EVERY);
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#ping(PATIENCE_ON_WAKING));
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /** @param {Message} message is dropped if the socket is not open */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #connect() {
    clearTimeout(this.#retry);
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#drop();
    this.#expectWordWithin(PATIENCE);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#stopExpecting();
    this.#failures = 0;
    if (message.type === "dismissed") this.#askTheDoor();
    else this.#listener.onMessage(message);
  }

  /** A phone that has slept often holds a socket that looks open and is not. */
  #wake() {
    if (!this.#socket) this.#connect();
    else if (this.#socket.readyState === WebSocket.OPEN) {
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

  #drop() {
    if (!this.#socket) return;
    this.#stopExpecting();
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#listener.onLost();
    if (this.#failures > 0) this.#askTheDoor();
    this.#retryLater();
  }

  /** At scattered times, so that a whole room of phones does not come back at once. */
  #retryLater() {
    const longest = Math.min(FIRST_RETRY * 2 ** this.#failures++, SLOWEST_RETRY);
    this.#retry = setTimeout(() => this.#connect(), longest * (0.5 + Math.random() / 2));
  }

  /** A refused handshake tells a browser nothing, so the reason has to be asked for. */
  async #askTheDoor() {
    const status = await doorStatus();
    if (status && status.presence !== "inside") this.#listener.onShutOut();
  }
}
