// What the guests of an evening have waited for, and what they were refused.

class Notebook {
  /** @type {Map<string, number[]>} milliseconds, by what was waited for */
  #times = new Map();
  /** @type {string[]} */
  #refusals = [];

  /** @type {(kind: string, start: number) => void} */
  time(kind, start) {
    if (!this.#times.has(kind)) this.#times.set(kind, []);
    this.#times.get(kind)?.push(performance.now() - start);
  }

  /** @param {string} what */
  refuse(what) {
    this.#refusals.push(what);
  }

  /** All since the last time. */
  tearOff() {
    const leaf = { times: Object.fromEntries(this.#times), refusals: this.#refusals };
    [this.#times, this.#refusals] = [new Map(), []];
    return leaf;
  }
}

module.exports = { Notebook };
