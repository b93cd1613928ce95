/** What the next roll must be, in one line: "6 wins, 7 loses". */
import { fill, gettext } from "../../casino/js/i18n.js";
import { isOff, layout, netOf, SEVEN } from "./rules.js";

/** @import { Stake } from "../spots/bets.js" */
/** @import { Point } from "./rules.js" */

const TOTALS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const MOST_SPELT_OUT = 3;
const EITHER = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });

/**
 * Kept on one line, so that a narrow spot breaks between what wins and what loses.
 * @type {(totals: string[]) => string}
 */
const anyOf = (totals) => EITHER.format(totals).replace(", or ", " or ").replaceAll(" ", "\u00a0");

/**
 * By what the bets would gain or lose together. With none, what the table is waiting for.
 * @type {(bets: Stake[], point: Point) => string}
 */
export function needsOf(bets, point) {
  if (bets.length === 0) return awaited(point);
  const [wins, losses] = [1, -1].map((sign) => throwsThat(sign, bets, point));
  const needs = inWords(wins, losses);
  if (needs) {
    return isEvenOnSeven(bets, point)
      ? fill(gettext("%(needs)s; 7 breaks even"), { needs })
      : needs;
  }
  return bets.every(({ spot }) => isOff(spot, point))
    ? gettext("Your bets are off until there is a point")
    : gettext("Your bets cancel out on this roll");
}

/**
 * Left unsaid, it would seem that a 7 does nothing, when it takes bets down.
 * @type {(bets: Stake[], point: Point) => boolean}
 */
function isEvenOnSeven(bets, point) {
  const nets = bets.map((bet) => netOf(bet, { point, dice: [1, SEVEN - 1] }));
  return nets.some(Boolean) && nets.reduce((sum, net) => sum + net) === 0;
}

/** @type {(wins: string[], losses: string[]) => string} */
function inWords(wins, losses) {
  const values = { wins: anyOf(wins), losses: anyOf(losses) };
  if (wins.length === 1 && losses.length === 1) {
    return fill(gettext("%(wins)s wins, %(losses)s loses"), values);
  }
  if (wins.length && losses.length) {
    return fill(gettext("%(wins)s wins; %(losses)s loses"), values);
  }
  if (wins.length) return fill(gettext("%(wins)s wins"), values);
  return losses.length ? fill(gettext("%(losses)s loses"), values) : "";
}

/** @type {(point: Point) => string} */
const awaited = (point) =>
  point
    ? fill(gettext("The table wants %(point)s before a 7"), { point })
    : fill(gettext("%(totals)s sets the point"), { totals: anyOf(inRuns(layout.numbers)) });

/**
 * A total is named whole, unless a hardway makes its double go otherwise than the rest.
 * @type {(sign: number, bets: Stake[], point: Point) => string[]}
 */
function throwsThat(sign, bets, point) {
  /** @type {(first: number, total: number) => boolean} */
  const does = (first, total) => {
    const roll = { point, dice: [first, total - first] };
    return Math.sign(bets.reduce((sum, bet) => sum + netOf(bet, roll), 0)) === sign;
  };
  const [whole, parts] = /** @type {[number[], string[]]} */ ([[], []]);
  for (const total of TOTALS) {
    const easy = does(Math.max(1, total - 6), total);
    const hard = total in layout.hard ? does(total / 2, total) : easy;
    if (easy && hard) whole.push(total);
    else if (hard) parts.push(`${total / 2}+${total / 2}`);
    else if (easy) parts.push(fill(gettext("any other %(total)s"), { total }));
  }
  return [...inRuns(whole), ...parts];
}

/**
 * A long list is shortened: 2–4, 9–12.
 * @type {(totals: number[]) => string[]}
 */
function inRuns(totals) {
  if (totals.length <= MOST_SPELT_OUT) return totals.map(String);
  const firsts = totals.filter((total) => !totals.includes(total - 1));
  const lasts = totals.filter((total) => !totals.includes(total + 1));
  return firsts.flatMap((first, run) => {
    const last = lasts[run];
    return last - first > 1 ? [`${first}–${last}`] : [...new Set([first, last])].map(String);
  });
}
