/** Axes with round numbers on them. */

/**
 * @typedef {object} Axis
 * @property {(figure: number) => number} share  how far along it a figure lies, from 0 to 1
 * @property {(most: number) => number[]} ticks  no more than fit
 * @property {(figure: number) => string} label
 */

/** @type {(least: number) => number} the first of 1, 2, 5, 10 and so on that is as large */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/**
 * @param {number} from
 * @param {number} to
 * @param {Axis["label"]} label
 * @param {number} finest  the least step that its labels can show
 * @returns {Axis}
 */
export function evenAxis(from, to, label, finest) {
  const span = to - from;
  return {
    share: (figure) => (figure - from) / span,
    label,
    ticks(most) {
      const step = roundStep(Math.max(finest, span / most));
      const [first, last] = [Math.ceil(from / step), Math.floor(to / step + 1e-9)];
      return Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step);
    },
  };
}

/**
 * The same, with a little room around these figures.
 * @type {(figures: number[], label: Axis["label"], finest: number) => Axis}
 */
export function axisAround(figures, label, finest) {
  const [least, most] = [Math.min(...figures), Math.max(...figures)];
  const room = Math.max(finest, (most - least) * 0.04);
  return evenAxis(least - room, most + room, label, finest);
}

/** @type {(from: number, to: number, label: Axis["label"]) => Axis} with equal room for each tenfold */
export function tenfoldAxis(from, to, label) {
  const powers = Math.log10(to / from);
  return {
    share: (figure) => Math.log10(figure / from) / powers,
    label,
    ticks(most) {
      const digits = 3 * powers < most ? [1, 2, 5] : [1];
      const every = Math.max(1, Math.ceil(powers / most));
      const tens = Array.from({ length: Math.floor(powers) + 1 }, (_, power) => power);
      return tens
        .filter((power) => power % every === 0)
        .flatMap((power) => digits.map((digit) => from * digit * 10 ** power))
        .filter((figure) => figure <= to);
    },
  };
}
