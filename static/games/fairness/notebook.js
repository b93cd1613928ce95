/** What this browser keeps for a player, beyond the tab: their seed, and what it saw as they bet. */

/**
 * @typedef {object} Note
 * @property {string} round
 * @property {string} [commitment] as it stood before the first bet; none if a sealed deal came first
 * @property {string} [seed] the one sent, unless the player had already bet from elsewhere
 * @property {boolean} [isAlone] whether it went without a bet, for stakes that stood
 * @property {boolean} accepted whether the table was heard to accept the bet
 * @property {{position: number, stacks: string[]}} [lineUp] as it stood before a sealed deal
 * @property {{position: number, seals: string[]}} [hole] worked out from the player's own cards
 */

const ROUNDS_KEPT = 1000;

export class Notebook {
  #prefix;
  /** @type {Map<string, any>} what storage would not take */
  #unsaved = new Map();

  /** @param {string} owner tells accounts apart, also from those of an earlier casino here */
  constructor(owner) {
    this.#prefix = `fairness/${owner}/`;
  }

  /** @returns {string} empty for a random one each round */
  get seed() {
    return String(this.#read("seed") ?? "");
  }

  set seed(seed) {
    this.#write("seed", seed);
  }

  /** @type {(round: string) => Note | undefined} */
  noteOn(round) {
    return this.#notes().find((note) => note.round === round);
  }

  /** @param {Note} note replaces any other on its round */
  keep(note) {
    const others = this.#notes().filter(({ round }) => round !== note.round);
    this.#write("rounds", [note, ...others].slice(0, ROUNDS_KEPT));
  }

  /** @returns {Note[]} newest first */
  #notes() {
    const notes = this.#read("rounds");
    return Array.isArray(notes) ? notes : [];
  }

  /** Read afresh each time, since another tab may have written. */
  #read(/** @type {string} */ name) {
    try {
      return this.#unsaved.get(name) ?? JSON.parse(localStorage.getItem(this.#prefix + name) ?? "");
    } catch {
      return undefined;
    }
  }

  /** @type {(name: string, value: unknown) => void} */
  #write(name, value) {
    try {
      localStorage.setItem(this.#prefix + name, JSON.stringify(value));
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, value);
    }
  }
}

export const notebook = new Notebook(
  document.querySelector("[data-notebook]")?.getAttribute("data-notebook") ?? "",
);
