/** The sound switch, and when each table makes a sound. A game adds its own with `play`. */
import { find } from "./dom.js";
import { onOutcome } from "./outcome.js";
import { SOUNDS, Synth } from "./synth.js";

/** @import { Table } from "./table.js" */

/** @typedef {[sound: keyof typeof SOUNDS, seconds: number]} Cue */

const MOVES_CHIPS = ["bet", "withdraw", "insert", "collect"];

/** @type {Synth | null} while sounds are on, and the player has touched the page */
let synth = null;

/** @type {(sound: keyof typeof SOUNDS, delay?: number) => void} */
export function play(sound, delay = 0) {
  // A suspended context would save its sounds up, and let them all out at once.
  if (synth?.context.state !== "running") return;
  for (const note of SOUNDS[sound]) synth.sound(note, delay);
}

/**
 * Accompany each result while it is held back. The score learns only how long that lasts, so it
 * cannot give the result away.
 * @param {Table} table
 * @param {(seconds: number) => Cue[]} score
 */
export function accompany(table, score) {
  let accompanied = "";
  table.watch(() => {
    const result = table.state.finished?.result;
    if (!result || !table.revealing || result.round === accompanied) return;
    accompanied = result.round;
    const elapsed = (table.time.now() - result.settled_at) / 1000;
    for (const [sound, at] of score((result.reveal_at - result.settled_at) / 1000)) {
      if (at >= elapsed) play(sound, at - elapsed);
    }
  });
}

/** @type {(every: number, from: number, until: number) => number[]} */
export const beats = (every, from, until) =>
  Array.from({ length: Math.ceil((until - from) / every) }, (_, beat) => from + beat * every);

/** @param {Table} table */
export function mountSounds(table) {
  mountSwitch(table);
  table.on("ack", (_, { type }) => MOVES_CHIPS.includes(type) && play("chips"));
  // A return no larger than the stake is never celebrated.
  onOutcome(table, (net) => net > 0 && play("win"));
}

/** @param {Table} table */
function mountSwitch({ preferences }) {
  const button = find("[data-sound-switch]");
  let isOn = preferences.recall("sounds", false);
  const draw = () => button.setAttribute("aria-pressed", String(isOn));
  // A browser starts sound only at a touch or a key, and a phone stops it again when it sleeps.
  const start = async () => isOn && (synth ??= new Synth()).context.resume();
  for (const gesture of ["pointerup", "keyup"]) addEventListener(gesture, start, { capture: true });
  button.addEventListener("click", () => {
    preferences.keep("sounds", (isOn = !isOn));
    draw();
    synth?.context.close();
    synth = null;
    start().then(() => play("chips"));
  });
  draw();
}
