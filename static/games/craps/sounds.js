/** The dice: a rattle, the far wall, and ever quicker hops until they rest. */

/** @import { Cue } from "../js/sounds.js" */

/** As shares of the throw. They keep time with throw.css. */
const BOUNCES = [0.42, 0.46, 0.62, 0.66, 0.78, 0.88, 0.95];
const WALL = 0.25;

/** @type {(seconds: number) => Cue[]} */
export const dice = (seconds) => [
  ["chips", 0.05],
  ["stop", seconds * WALL],
  ...BOUNCES.map((share) => /** @type {Cue} */ (["bounce", seconds * share])),
];
