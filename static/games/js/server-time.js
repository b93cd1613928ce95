const SAMPLES = 6;
const LONGEST_DELAY = 5000;

/** The server's clock, as well as its messages tell it. The device's own may be hours out. */
export class ServerTime {
  /** @type {number[]} */
  #leads = [];

  /**
   * @param {number} now the time in a message that has just arrived
   * @returns {boolean} false if it does not fit: a clock has been changed, or the message is stale
   */
  hear(now) {
    if (this.#leads.length && Math.abs(now - this.now()) > LONGEST_DELAY) return false;
    this.#leads = [now - Date.now(), ...this.#leads].slice(0, SAMPLES);
    return true;
  }

  /** @param {number} now the time in a snapshot, which all its other times go by */
  set(now) {
    if (!this.hear(now)) this.#leads = [now - Date.now()];
  }

  /** @param {number} moment of something past, which is yet to come if the clock was put back */
  isAhead(moment) {
    return moment > this.now() + LONGEST_DELAY;
  }

  /** Every message arrives late, so the one that puts the server furthest ahead is the truest. */
  now() {
    return Date.now() + (this.#leads.length ? Math.max(...this.#leads) : 0);
  }
}
