/** The reels: a ticking while they turn, and a knock as each is caught. */
import { beats } from "../js/sounds.js";
import { cells } from "./settings.js";
import { secondsFor } from "./spin.js";

/** @import { Cue } from "../js/sounds.js" */

/** @type {(seconds: number) => Cue[]} */
export function reels(seconds) {
  const stops = Array.from({ length: cells }, (_, reel) => secondsFor(reel, cells, seconds));
  const ticks = beats(0.1, 0, stops[cells - 1]);
  return [...ticks.map((at) => ["tick", at]), ...stops.map((at) => ["stop", at])];
}
