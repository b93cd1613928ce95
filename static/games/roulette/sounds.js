/** The ball: round the track, then ever quicker hops until it rests. */
import { beats } from "../js/sounds.js";

/** @import { Cue } from "../js/sounds.js" */

/** As shares of the spin: the first is where the ball leaves the track. */
const BOUNCES = [0.68, 0.81, 0.91, 0.96, 0.985];

/** @type {(seconds: number) => Cue[]} */
export const ball = (seconds) => [
  ...beats(0.09, 0, seconds * BOUNCES[0]).map((at) => ["roll", at]),
  ...BOUNCES.map((share) => ["bounce", seconds * share]),
];
