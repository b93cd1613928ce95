const SAMPLES = 6;

/** The server's clock, as well as its messages tell it. The device's own may be hours out. */
export class ServerTime {
  /** @type {number[]} */
  #leads = [];

  /** @param {number} now the time in a message that has just arrived */
  hear(now) {
    this.#leads = [now - Date.now(), ...this.#leads].slice(0, SAMPLES);
  }

  /** Every message arrives late, so the one that puts the server furthest ahead is the truest. */
  now() {
    return Date.now() + (this.#leads.length ? Math.max(...this.#leads) : 0);
  }
}
