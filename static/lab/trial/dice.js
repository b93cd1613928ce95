/**
 * The lab's luck: Chris Doty-Humphrey's sfc32, with a stream for each player. It uses only 32-bit
 * integers, so a seed gives the same numbers in every browser. No real round ever uses it.
 */

export const WORDS = 2 ** 32;
const WARM_UP = 16; // draws, after which streams that began alike have nothing in common

export class Dice {
  /** @type {(seed: number, players: number) => Dice} */
  static seeded(seed, players) {
    const dice = new Dice(new Int32Array(4 * players));
    for (let player = 0; player < players; player++) {
      dice.states.set([0, seed, player, 1], 4 * player);
      for (let draw = 0; draw < WARM_UP; draw++) dice.next(player);
    }
    return dice;
  }

  /** @param {Int32Array} states */
  constructor(states) {
    this.states = states;
  }

  /**
   * A whole number below `WORDS`.
   * @param {number} player
   */
  next(player) {
    const { states } = this;
    const at = 4 * player;
    const b = states[at + 1];
    const c = states[at + 2];
    const word = (states[at] + b + states[at + 3]++) | 0;
    states[at] = b ^ (b >>> 9);
    states[at + 1] = c + (c << 3);
    states[at + 2] = ((c << 21) | (c >>> 11)) + word;
    return word >>> 0;
  }
}
