/** A record's betting, played again by the rules. The twin of games/holdem/betting.py. */
import { fromWire } from "../../../casino/js/money.js";

/**
 * @typedef {object} Contender
 * @property {number} stack what they have left
 * @property {number} bet on this street
 * @property {number} putIn in the whole hand
 * @property {boolean} hasFolded
 * @property {number | null} spokeAt the price when they last spoke on this street
 */

const RIVER = 3;
const RAISE = /^raise (\d+\.\d\d)$/;

const canBet = (/** @type {Contender} */ { stack, hasFolded }) => stack > 0 && !hasFolded;
const reach = (/** @type {Contender} */ { stack, bet }) => stack + bet;

/** @type {(player: Contender, total: number) => void} */
function payUpTo(player, total) {
  const paid = Math.min(total, reach(player)) - player.bet;
  player.stack -= paid;
  player.bet += paid;
  player.putIn += paid;
}

/** Players go from the button's left. */
export class Betting {
  /** @type {Contender[]} */
  players;
  #bigBlind;
  #price;
  #fullRaise;
  #last;
  #street = 0;

  /**
   * @param {number[]} stacks
   * @param {number[]} blinds
   */
  constructor(stacks, [smallBlind, bigBlind]) {
    this.players = stacks.map((stack) => ({
      stack,
      bet: 0,
      putIn: 0,
      hasFolded: false,
      spokeAt: null,
    }));
    const [small, big] = stacks.length === 2 ? [1, 0] : [0, 1];
    payUpTo(this.players[small], smallBlind);
    payUpTo(this.players[big], bigBlind);
    this.#bigBlind = bigBlind;
    this.#price = bigBlind;
    this.#fullRaise = bigBlind;
    this.#last = big;
  }

  get isOver() {
    return !this.#speaker();
  }

  /**
   * @param {string} action as a record writes it
   * @returns {boolean} whether the rules allow it
   */
  take(action) {
    const player = this.#speaker();
    if (!player) return false;
    const [, written] = RAISE.exec(action) ?? [];
    const price = written ? fromWire(written) : this.#price;
    const answers = player.bet < this.#price ? ["fold", "call"] : ["check"];
    if (!(written ? this.#mayRaise(player, price) : answers.includes(action))) return false;

    if (action === "fold") player.hasFolded = true;
    else payUpTo(player, price);
    player.spokeAt = price;
    this.#fullRaise = Math.max(this.#fullRaise, price - this.#price);
    this.#price = price;
    this.#last = this.players.indexOf(player);
    const goesOn = this.#street < RIVER && this.players.filter(canBet).length > 1;
    if (goesOn && !this.#speaker()) this.#beginNextStreet();
    return true;
  }

  #speaker() {
    const { players } = this;
    if (players.filter(({ hasFolded }) => !hasFolded).length === 1) return undefined;
    const next = this.#last + 1;
    const able = [...players.slice(next), ...players.slice(0, next)].filter(canBet);
    if (able.length === 1) return able.find(({ bet }) => players.some((other) => other.bet > bet));
    return able.find(({ spokeAt }) => spokeAt !== this.#price);
  }

  /** @type {(player: Contender, total: number) => boolean} */
  #mayRaise(player, total) {
    const price = this.#price;
    const isOpen = player.spokeAt === null || price - player.spokeAt >= this.#fullRaise;
    const others = this.players.filter((other) => other !== player && !other.hasFolded);
    const least = Math.min(price + this.#fullRaise, reach(player));
    const isInRange = total > price && total >= least && total <= reach(player);
    return isOpen && isInRange && others.some((other) => reach(other) > price);
  }

  #beginNextStreet() {
    for (const player of this.players) Object.assign(player, { bet: 0, spokeAt: null });
    this.#street += 1;
    this.#price = 0;
    this.#fullRaise = this.#bigBlind;
    this.#last = this.players.length - 1;
  }
}
