/**
 * Where the rotor and the ball are at any moment of a spin. It depends only on the time, so a page
 * that joins half way draws the rest of the same spin. Angles are degrees, clockwise from the top.
 */

/**
 * @typedef {object} Spin
 * @property {number} seconds from the throw until the ball rests
 * @property {number} rotorFrom
 * @property {number} rotorTo
 * @property {number} pocketAngle on the rotor
 *
 * @typedef {{rotor: number, ball: number, radius: number}} Pose
 */

/** Radii in the units of the wheel's drawing. */
const TRACK = 176;
export const POCKET = 108;

/** Progress is 0 at the throw and 1 when the ball rests; the rotor coasts on until this. */
export const ROTOR_STOPS = 1.3;
const BALL_DROPS = 0.55;
const BOUNCES = 3;
const BALL_LAPS_A_SECOND = 1.1;
const ROTOR_LAPS_A_SECOND = 0.25;

/** @type {(spin: Spin, progress: number) => Pose} */
export function poseAt(spin, progress) {
  const rotor = rotorAt(spin, Math.min(progress / ROTOR_STOPS, 1));
  const toGo = 1 - Math.min(progress, 1);
  // The ball starts laps ahead of its pocket and gives them up, which runs it against the rotor.
  const lead = 360 * BALL_LAPS_A_SECOND * spin.seconds * toGo ** 1.9;
  return { rotor, ball: rotor + spin.pocketAngle + lead, radius: radiusAt(1 - toGo) };
}

/** @type {(spin: Spin, progress: number) => number} */
function rotorAt({ seconds, rotorFrom, rotorTo }, progress) {
  const turn =
    360 * Math.round(seconds * ROTOR_LAPS_A_SECOND) + ((rotorTo - rotorFrom + 360) % 360);
  return rotorTo - turn * (1 - progress) ** 2;
}

/** Round the track, down the slope, and a few ever smaller hops among the pockets. */
function radiusAt(/** @type {number} */ progress) {
  const fall = Math.max(0, (progress - BALL_DROPS) / (1 - BALL_DROPS));
  const hop = Math.abs(Math.cos(fall ** 1.6 * (BOUNCES + 0.5) * Math.PI));
  return POCKET + (TRACK - POCKET) * hop * (1 - fall ** 1.5) ** 1.6;
}
