/** The amounts that the page proposes, in hundredths. No page. */
import { fromWire } from "../../casino/js/money.js";

/** @import { Settings } from "../js/protocol.js" */
/** @import { Span } from "./shapes.js" */

const SLIDER_STEPS = 40;
const USUAL_BIG_BLINDS = 100;

/** @type {(amount: number, span: Span) => number} */
export const within = (amount, { least, most }) => Math.max(least, Math.min(most, amount));

/**
 * Where a slider stops: at round amounts, and closer together among the small ones.
 * @type {(span: Span, unit: number) => number[]}
 */
export function stopsOf(span, unit) {
  const { least, most } = span;
  const between = Array.from({ length: SLIDER_STEPS }, (_, step) => {
    const exact = least * (most / least) ** (step / SLIDER_STEPS);
    const grain = unit * ([1000, 100, 10, 2].find((units) => exact >= 10 * units * unit) ?? 1);
    return within(Math.round(exact / grain) * grain, span);
  });
  return [...new Set([least, ...between, most])].sort((one, other) => one - other);
}

/**
 * The total of a raise by this share of the pot, as the pot would be after a call.
 * @type {(share: number, facing: {middle: number, bet: number, call: number}) => number}
 */
export const potRaise = (share, { middle, bet, call }) =>
  bet + call + Math.round(share * (middle + call));

/**
 * What a stack can be brought up to with these chips. Null if it cannot grow.
 * @type {(settings: Settings, stack: number, chips: number) => Span | null}
 */
export function stackSpan({ min_buy_in, max_buy_in }, stack, chips) {
  const least = stack ? stack + 1 : fromWire(min_buy_in);
  const most = Math.min(fromWire(max_buy_in), stack + chips);
  return least <= most ? { least, most } : null;
}

/**
 * A hundred big blinds or, for a stack that has them, as many again.
 * @type {(settings: Settings, stack: number, span: Span) => number}
 */
export function usualStack({ big_blind, min_buy_in }, stack, span) {
  const usual = Math.max(USUAL_BIG_BLINDS * fromWire(big_blind), fromWire(min_buy_in));
  return within(stack < usual ? usual : stack + usual, span);
}
