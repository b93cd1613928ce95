/** What a bet's distribution says. */

/** @typedef {import("../shapes.js").Result} Result */

/**
 * A win is rounded down to the hundredth, as at the tables.
 * @type {(stake: number, result: Result) => number}
 */
export const gainOn = (stake, { gain, per }) => Math.floor((stake * gain) / per);

/** @type {(stake: number, results: Result[]) => number} */
export const worthOf = (stake, results) =>
  results.reduce((sum, result) => sum + gainOn(stake, result) * result.chance, 0);

/** @type {(results: Result[]) => number} of the gain on a chip */
export const meanOf = (results) =>
  results.reduce((sum, { gain, per, chance }) => sum + (gain / per) * chance, 0);

/** @type {(results: Result[]) => number} the standard deviation of that gain */
export function deviationOf(results) {
  const mean = meanOf(results);
  return Math.sqrt(
    results.reduce((sum, { gain, per, chance }) => sum + (gain / per - mean) ** 2 * chance, 0),
  );
}
