/** The layout as the next round will find it, so that nothing blinks until its `totals` arrive. */
import { fromWire, toWire } from "../../casino/js/money.js";
import { carryingOver } from "../js/state.js";
import { fateOf, layout, SEVEN, sumOf } from "./rules.js";

/** @import { Result } from "../js/protocol.js" */

/** @typedef {Record<string, string>} Spots */

export const advance = carryingOver((view, result) => {
  if (!result) return { point: view.point, shooter: view.shooter };
  const isSevenOut = result.point !== null && sumOf(result.dice) === SEVEN;
  return {
    point: result.next_point,
    shooter: isSevenOut ? undefined : view.shooter,
    spots: leftBy(result, view.spots),
    players: (view.players ?? []).flatMap((/** @type {{player: string, spots: Spots}} */ each) => {
      const spots = leftBy(result, each.spots);
      const staked = Object.values(spots).reduce((sum, stake) => sum + fromWire(stake), 0);
      return staked ? [{ player: each.player, spots, staked: toWire(staked) }] : [];
    }),
  };
});

/** @type {(result: Result, spots?: Spots) => Spots} */
function leftBy(result, spots = {}) {
  /** @type {Spots} */
  const left = {};
  for (const [spot, stake] of Object.entries(spots)) {
    const fate = fateOf(spot, result);
    const staysUp = fate === "won" && ["place", "hard"].includes(layout.spots[spot].kind);
    if (fate === "moved") left[`${spot}-${sumOf(result.dice)}`] = stake;
    else if (fate === "standing" || staysUp) left[spot] = stake;
  }
  return left;
}
