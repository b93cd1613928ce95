/** A win that is no whole hundredth is rounded down, each bet's on its own. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";

/**
 * @typedef {{odds: number[], whole_at: string}} Price as a game's `layout` has it
 * @typedef {{min_stake: string, max_stake: string}} Limits
 */

/** @type {(price: {odds: number[]}) => string} */
export const showOdds = ({ odds: [win, stake] }) =>
  fill(gettext("%(win)s to %(stake)s"), { win, stake });

/**
 * @param {Price} price
 * @param {number} stake
 * @param {Limits | null} [limits] that a better stake must keep within
 * @returns {{win: number, lost: number, whole: number[]}} in hundredths, so `lost` is below 1;
 *   `whole` has the nearest stakes on either side that lose nothing
 */
export function rounding({ odds: [gain, per], whole_at }, stake, limits) {
  const [step, remainder] = [fromWire(whole_at), (stake * gain) % per];
  const below = stake - (stake % step);
  const [min, max] = limits ? [limits.min_stake, limits.max_stake].map(fromWire) : [1, Infinity];
  const nearest = remainder ? [below, below + step] : [];
  return {
    win: (stake * gain - remainder) / per,
    lost: remainder / per,
    whole: nearest.filter((each) => each >= min && each <= max),
  };
}

/**
 * Nothing, for a stake that is paid in full.
 * @type {(price: Price, stake: number, limits?: Limits | null) => string}
 */
export function roundingNote(price, stake, limits) {
  const { win, lost, whole } = rounding(price, stake, limits);
  if (!lost) return "";
  const [first, second] = whole.map(show);
  const words = [
    gettext("%(stake)s wins %(win)s, rounded down."),
    gettext("%(stake)s wins %(win)s, rounded down. A stake of %(first)s is paid in full."),
    gettext(
      "%(stake)s wins %(win)s, rounded down. A stake of %(first)s or %(second)s is paid in full.",
    ),
  ][whole.length];
  return fill(words, { stake: show(stake), win: show(win), first, second });
}
