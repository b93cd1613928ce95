/** What the browser keeps for one player: by default in this tab only, across its reloads. */
export class Memory {
  #prefix;
  #storage;

  /**
   * @param {string} topic such as a table's slug
   * @param {string} player
   * @param {"sessionStorage" | "localStorage"} [storage] by name, since reaching for it can throw
   */
  constructor(topic, player, storage = "sessionStorage") {
    this.#prefix = `${topic}/${player}/`;
    this.#storage = storage;
  }

  /** @type {<T>(name: string, otherwise: T) => T} */
  recall(name, otherwise) {
    try {
      return JSON.parse(window[this.#storage].getItem(this.#prefix + name)) ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  keep(name, value) {
    try {
      window[this.#storage].setItem(this.#prefix + name, JSON.stringify(value));
    } catch {
      // Storage is full or switched off. Play goes on; only a reload will forget.
    }
  }
}
