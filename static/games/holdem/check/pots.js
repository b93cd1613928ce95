/** Who gets what once the betting is over. The twin of games/holdem/pots.py. */

/** @import { Contender } from "./betting.js" */

/**
 * Each player's gain or loss.
 * @param {Contender[]} players
 * @param {Map<number, number>} strengths of those still in, by position and in its order
 */
export function netsOf(players, strengths) {
  const [, matched] = players.map(({ putIn }) => putIn).sort((a, b) => b - a);
  const paid = players.map(({ putIn }) => Math.min(putIn, matched));
  const nets = paid.map((amount) => -amount);
  const levels = [...strengths.keys()].map((at) => paid[at]).sort((a, b) => a - b);
  let below = 0;
  for (const level of new Set(levels)) {
    const pot = paid.reduce((sum, each) => sum + Math.min(each, level) - Math.min(each, below), 0);
    const contenders = [...strengths].filter(([at]) => paid[at] >= level);
    const best = Math.max(...contenders.map(([, strength]) => strength));
    const winners = contenders.filter(([, strength]) => strength === best);
    const odd = pot % winners.length;
    for (const [place, [at]] of winners.entries()) {
      nets[at] += (pot - odd) / winners.length + Number(place < odd);
    }
    below = level;
  }
  return nets;
}
