/** What a tab keeps across a reload, for one player at one table. */
export class Memory {
  #prefix;

  /**
   * @param {string} slug
   * @param {string} player
   */
  constructor(slug, player) {
    this.#prefix = `${slug}/${player}/`;
  }

  /** @type {<T>(name: string, otherwise: T) => T} */
  recall(name, otherwise) {
    try {
      return JSON.parse(sessionStorage.getItem(this.#prefix + name) ?? "null") ?? otherwise;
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
      sessionStorage.setItem(this.#prefix + name, JSON.stringify(value));
    } catch {
      // Storage is full or switched off. Play goes on; only a reload will forget.
    }
  }
}
