/**
 * The slip by the wheel: your bets while they are in play, then what each one won or lost, and why.
 */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show, showSigned } from "../../casino/js/money.js";
import { betsAsSent, totalOf } from "../js/betting.js";
import { find, html, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { verdictOn } from "../js/outcome.js";
import { stakesBySpot } from "./bets.js";
import { oddsOf, pocketName, spotName } from "./names.js";
import { covers } from "./rules.js";

/** @import { Bet, Result, You } from "../js/protocol.js" */
/** @import { Finished } from "../js/state.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Stake } from "./bets.js" */

/** @param {Table} table */
export function mountSlip(table) {
  const slip = find(".slip");
  const guidance = [...slip.children];
  const draw = whenChanged(
    (/** @type {Stake[]} */ bets, /** @type {Finished | null} */ finished) => {
      const outcome = bets.length === 0 ? finished : null;
      slip.replaceChildren(
        ...(outcome ? drawOutcome(outcome) : bets.length ? drawBets(bets) : guidance),
      );
      slip.classList.toggle("won", outcome !== null && netOf(outcome.you) > 0);
    },
  );
  const tell = whenChanged((/** @type {string} */ words) => words && announce(words));
  table.watch(() => {
    const { finished, phase } = table;
    draw(phase === "settled" ? [] : betsAsSent(table), finished);
    tell(finished ? `${pocketName(finished.result.pocket)}. ${verdict(finished.you)}` : "");
  });
}

/** @type {(you: You | Bet) => number} */
const netOf = ({ net }) => fromWire(net ?? "0.00");

/** @type {(you: You) => string} */
export const verdict = ({ bets, net }) => (bets.length === 0 ? "" : verdictOn(net));

/** @type {(bets: Stake[]) => HTMLElement[]} */
const drawBets = (bets) => [
  drawHeading(gettext("Your bets"), show(totalOf(bets))),
  drawLines(
    [...stakesBySpot(bets)]
      .reverse()
      .map(([spot, stake]) => drawLine(spot, oddsOf(spot), show(stake))),
  ),
];

/** @type {(finished: Finished) => HTMLElement[]} */
function drawOutcome({ result, you }) {
  const lines = totalsBySpot(you.net === undefined ? [] : you.bets)
    .sort((a, b) => b.net - a.net)
    .map((bet) =>
      drawLine(bet.spot, reasonFor(bet, result.pocket), showSigned(bet.net), bet.net > 0),
    );
  return [
    drawHeading(verdict(you) || gettext("Last number"), pocketName(result.pocket)),
    drawLines(lines),
    ...drawWinners(result),
  ];
}

/** @type {(bets: Bet[]) => (Stake & {net: number})[]} */
function totalsBySpot(bets) {
  const totals = new Map();
  for (const bet of bets) {
    const { stake = 0, net = 0 } = totals.get(bet.spot) ?? {};
    totals.set(bet.spot, {
      spot: bet.spot,
      stake: stake + fromWire(bet.stake),
      net: net + netOf(bet),
    });
  }
  return [...totals.values()];
}

/** @type {(bet: Stake & {net: number}, pocket: string) => string} */
function reasonFor({ spot, stake, net }, pocket) {
  const values = { stake: show(stake), odds: oddsOf(spot) };
  if (covers(spot, pocket)) return fill(gettext("%(stake)s at %(odds)s"), values);
  return fill(
    net > -stake ? gettext("%(stake)s, half back on zero") : gettext("%(stake)s, missed"),
    values,
  );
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
 * @type {(lines: HTMLElement[]) => HTMLElement}
 */
const drawLines = (lines) => html("ul", lines.length ? { tabindex: 0 } : {}, ...lines);

/** @type {(spot: string, note: string, figure: string, paid?: boolean) => HTMLElement} */
const drawLine = (spot, note, figure, paid = false) =>
  html(
    "li",
    { class: paid ? "paid" : "" },
    html("span", {}, spotName(spot)),
    html("small", {}, note),
    html("b", {}, figure),
  );
