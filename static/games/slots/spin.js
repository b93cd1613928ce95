/**
 * Where a reel is at any moment of a spin. It depends only on the time, so a page that joins half
 * way draws the rest of the same spin. A position counts fruits along the reel's band.
 */

/**
 * @typedef {object} Spin
 * @property {number} from
 * @property {number} to
 * @property {number} lap the length of the band
 * @property {number} seconds from the pull until the reel is caught
 */

export const REBOUND_SECONDS = 0.2;
const REBOUND = 0.2;
const LAPS_A_SECOND = 2;
const FIRST_REEL_SHARE = 0.5; // of the time that the last reel turns
const CATCH_SPEED = 0.25; // of the mean speed: what is left when the catch drops

/**
 * The reels stop from left to right at an even beat, whatever they show: none lingers to tease.
 * @type {(reel: number, reels: number, seconds: number) => number}
 */
export function secondsFor(reel, reels, seconds) {
  const early = ((reels - 1 - reel) / Math.max(2, reels - 1)) * (1 - FIRST_REEL_SHARE);
  return Math.max(0, seconds - REBOUND_SECONDS) * (1 - early);
}

/** @type {(spin: Spin, elapsed: number) => number} */
export function positionAt({ from, to, lap, seconds }, elapsed) {
  if (elapsed >= seconds) return to - rebound((elapsed - seconds) / REBOUND_SECONDS);
  const distance = lap * Math.ceil(seconds * LAPS_A_SECOND) + from - to;
  return to + distance * (1 - travelled(Math.max(0, elapsed) / seconds));
}

/** @type {(progress: number) => number} */
const travelled = (progress) =>
  CATCH_SPEED * progress + (1 - CATCH_SPEED) * progress ** 2 * (3 - 2 * progress);

/** @type {(progress: number) => number} */
const rebound = (progress) =>
  progress < 1 ? REBOUND * Math.sin(progress * Math.PI) * (1 - progress) : 0;
