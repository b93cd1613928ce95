/** Everyone at one set-up's table, playing on. This loop is where a run's time goes. */
import { gainOn, worthOf } from "./bets.js";
import { Dice, WORDS } from "./dice.js";
import { ladderOf } from "./ways.js";

export const [PLAYING, RUINED, AT_GOAL] = [0, 1, 2];

export class Play {
  /**
   * @param {import("../shapes.js").Setup} setup
   * @param {{seed: number, rounds: number, players: number}} size
   */
  constructor(setup, { seed, rounds, players }) {
    const { results } = setup.bet;
    this.setup = setup;
    this.dice = Dice.seeded(seed, players);
    this.ladder = ladderOf(setup.way, setup.stake, setup.max, rounds);
    this.worths = this.ladder.stakes.map((stake) => worthOf(stake, results));
    this.rungs = new Uint32Array(players);
    this.squares = 0; // of every stake
    let sum = 0;
    this.bounds = Float64Array.from(results, ({ chance }) => {
      sum += chance;
      return Math.round(sum * WORDS);
    }).fill(WORDS, -1);
    /** @type {import("../shapes.js").Crowd} */
    this.crowd = {
      fortunes: new Float64Array(players).fill(setup.bankroll),
      staked: new Float64Array(players),
      expected: new Float64Array(players),
      rounds: new Uint32Array(players),
      states: new Uint8Array(players),
    };
  }

  /** @param {number} round */
  until(round) {
    this.crowd.states.forEach((state, player) => {
      if (state === PLAYING) this.playOn(player, round);
    });
  }

  /**
   * Whoever cannot afford their next stake bets what they have, while that meets the minimum.
   * @param {number} player
   * @param {number} last
   */
  playOn(player, last) {
    const { crowd, dice, bounds, worths, setup } = this;
    const { stakes, afterWin, afterLoss } = this.ladder;
    const [{ results }, { step }, goal] = [setup.bet, setup.rules, setup.goal ?? Infinity];
    let [fortune, rung, round] = [crowd.fortunes[player], this.rungs[player], crowd.rounds[player]];
    let [staked, expected, squares] = [0, 0, 0];
    for (; round < last && fortune >= setup.min && fortune < goal; round++) {
      const isShort = stakes[rung] > fortune;
      const stake = isShort ? fortune - (fortune % step) : stakes[rung];
      const word = dice.next(player);
      let drawn = 0;
      while (word >= bounds[drawn]) drawn++;
      const result = results[drawn];
      fortune += gainOn(stake, result);
      staked += stake;
      squares += stake * stake;
      expected += isShort ? worthOf(stake, results) : worths[rung];
      if (result.gain) rung = result.gain > 0 ? afterWin[rung] : afterLoss[rung];
    }
    crowd.fortunes[player] = fortune;
    crowd.staked[player] += staked;
    crowd.expected[player] += expected;
    crowd.rounds[player] = round;
    crowd.states[player] = fortune < setup.min ? RUINED : fortune >= goal ? AT_GOAL : PLAYING;
    this.rungs[player] = rung;
    this.squares += squares;
  }
}
