/** The casino's sounds, made of short tones and bursts of noise. */

/**
 * @typedef {object} Note
 * @property {number} hertz its pitch, or the middle of its noise
 * @property {number} seconds until it has died away
 * @property {number} loudness from 0 to 1
 * @property {boolean} [noise]
 * @property {number} [after] seconds from the start of the sound
 */

const VOLUME = 0.22;
const ATTACK = 0.003;
const SILENCE = 0.001;

/** @type {(hertz: number, after?: number, loudness?: number) => Note} */
const click = (hertz, after = 0, loudness = 1) => ({
  hertz,
  after,
  loudness,
  seconds: 0.04,
  noise: true,
});

/** @type {(pitches: number[], beat: number) => Note[]} */
const chime = (pitches, beat) =>
  pitches.map((hertz, place) => ({ hertz, after: place * beat, loudness: 0.35, seconds: 0.6 }));

/** @satisfies {Record<string, Note[]>} */
export const SOUNDS = {
  chips: [click(3400), click(4300, 0.055, 0.6)],
  card: [{ hertz: 2200, seconds: 0.13, loudness: 0.7, noise: true }, click(900, 0.07, 0.6)],
  roll: [{ hertz: 1100, seconds: 0.35, loudness: 0.3, noise: true }],
  bounce: [click(2600), { hertz: 1900, seconds: 0.05, loudness: 0.25 }],
  tick: [click(1500, 0, 0.35)],
  stop: [click(700), { hertz: 150, seconds: 0.14, loudness: 0.7 }],
  turn: chime([587, 880], 0.14),
  win: chime([523, 659, 784, 1047], 0.09),
};

export class Synth {
  context = new AudioContext();
  #noise = this.context.createBuffer(1, this.context.sampleRate, this.context.sampleRate);

  constructor() {
    const samples = this.#noise.getChannelData(0);
    samples.set(samples.map(() => Math.random() * 2 - 1));
  }

  /** @type {(note: Note, delay: number) => void} */
  sound({ hertz, seconds, loudness, noise, after = 0 }, delay) {
    const { context } = this;
    const start = context.currentTime + delay + after;
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(loudness * VOLUME, start + ATTACK);
    envelope.gain.exponentialRampToValueAtTime(SILENCE, start + seconds);
    const source = noise
      ? new AudioBufferSourceNode(context, { buffer: this.#noise })
      : new OscillatorNode(context, { frequency: hertz });
    const band = new BiquadFilterNode(context, { type: "bandpass", frequency: hertz, Q: 1.5 });
    source.connect(band).connect(envelope).connect(context.destination);
    source.start(start);
    source.stop(start + seconds);
  }
}
