/** The slip: your bets while they are in play, then what each one won or lost, and why. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show, showSigned } from "../../casino/js/money.js";
import { betsAsSent, totalOf } from "../js/betting.js";
import { find, html, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { stakesBySpot, stakesIn } from "./bets.js";
import { verdict } from "./status.js";

/** @import { Bet, Result, You } from "../js/protocol.js" */
/** @import { Finished } from "../js/state.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Stake } from "./bets.js" */

/**
 * @typedef {Stake & {net: number, fate?: string, standing?: string | null}} Settled all on one spot
 *
 * @typedef {object} Words a game's own
 * @property {(spot: string) => string} spotName
 * @property {(spot: string, stake: number) => string} noteOn a bet in play, such as its odds
 * @property {(bet: Settled, result: Result) => string} reasonFor
 * @property {(result: Result) => string} resultName
 * @property {string} lastResult the heading of a result that decided no bet of the player's
 */

/** @type {(table: Table, words: Words) => void} */
export function mountSlip(table, words) {
  const slip = find(".slip");
  const guidance = [...slip.children];
  const draw = whenChanged(
    (
      /** @type {Line[]} */ lines,
      /** @type {number} */ total,
      /** @type {Finished | null} */ outcome,
    ) => {
      if (outcome) slip.replaceChildren(...drawOutcome(outcome, words));
      else if (!total) slip.replaceChildren(...guidance);
      else slip.replaceChildren(drawHeading(gettext("Your bets"), show(total)), drawLines(lines));
      slip.classList.toggle("won", outcome !== null && netOf(outcome.you) > 0);
    },
  );
  const tell = whenChanged((/** @type {string} */ text) => void (text && announce(text)));
  table.watch(() => {
    const { finished, phase } = table;
    const bets = phase === "settled" ? [] : stakesIn(betsAsSent(table));
    draw(linesInPlay(bets, words), totalOf(bets), bets.length === 0 ? finished : null);
    tell(finished ? `${words.resultName(finished.result)}. ${verdict(finished.you)}` : "");
  });
}

/** @typedef {{name: string, note: string, figure: string, paid?: boolean}} Line */

/** @type {(you: You | Bet) => number} */
const netOf = ({ net }) => fromWire(net ?? "0.00");

/** @type {(bets: Stake[], words: Words) => Line[]} */
const linesInPlay = (bets, { spotName, noteOn }) =>
  [...stakesBySpot(bets)].reverse().map(([spot, stake]) => ({
    name: spotName(spot),
    note: noteOn(spot, stake),
    figure: show(stake),
  }));

/** @type {(finished: Finished, words: Words) => HTMLElement[]} */
function drawOutcome({ result, you }, { spotName, reasonFor, resultName, lastResult }) {
  const lines = settledBySpot(you).map((bet) => ({
    name: spotName(bet.spot),
    note: reasonFor(bet, result),
    figure: showSigned(bet.net),
    paid: bet.net > 0,
  }));
  return [
    drawHeading(verdict(you) || lastResult, resultName(result)),
    drawLines(lines),
    ...drawWinners(result),
  ];
}

/**
 * The best first.
 * @type {(you: You) => Settled[]}
 */
export function settledBySpot(you) {
  /** @type {Map<string, Settled>} */
  const totals = new Map();
  for (const bet of you.net === undefined ? [] : you.bets) {
    const { spot, fate, standing } = bet;
    const { stake = 0, net = 0 } = totals.get(spot) ?? {};
    totals.set(spot, {
      spot,
      fate,
      standing,
      stake: stake + fromWire(bet.stake),
      net: net + netOf(bet),
    });
  }
  return [...totals.values()].sort((a, b) => b.net - a.net);
}

/** @type {(result: Result) => HTMLElement[]} */
function drawWinners({ winners }) {
  const names = winners
    .map(({ player, net }) => `${player} ${showSigned(fromWire(net))}`)
    .join(", ");
  return names
    ? [html("p", { class: "winners" }, fill(gettext("Winners: %(names)s"), { names }))]
    : [];
}

/** @type {(title: string, aside: string) => HTMLElement} */
const drawHeading = (title, aside) =>
  html("header", {}, html("h2", {}, title), html("span", {}, aside));

/**
 * It may scroll, so the keyboard must be able to reach it.
 * @type {(lines: Line[]) => HTMLElement}
 */
const drawLines = (lines) =>
  html("ul", lines.length ? { tabindex: 0 } : {}, ...lines.map(drawLine));

/** @type {(line: Line) => HTMLElement} */
const drawLine = ({ name, note, figure, paid }) =>
  html(
    "li",
    { class: paid ? "paid" : "" },
    html("span", {}, name),
    html("small", {}, note),
    html("b", {}, figure),
  );
