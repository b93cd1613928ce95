/** Draws what a run found. The first chart comes first, under the sentence that says what it shows. */
import { fill, gettext } from "../casino/js/i18n.js";
import { html, svg, whenSized } from "../games/js/dom.js";
import { fortunes } from "./charts/fortunes.js";
import { Plot } from "./charts/plot.js";
import { returns } from "./charts/returns.js";
import { netsOf, spread } from "./charts/spread.js";
import { fourPlaces, share, signedChips } from "./figures.js";
import { foldedSheet } from "./sheet.js";
import {
  aboutBet,
  described,
  fromTo,
  letterOf,
  namesOf,
  sentenceOn,
  unlessCapped,
} from "./words.js";

/**
 * @import {Chart, ChartMaker} from "./charts/chart.js"
 * @import {Plan, Side} from "./shapes.js"
 * @typedef {Side & {name: string, letter: string}} NamedSide  a lone one has no letter
 */

const LEAST_SHARE_OF_AN_AXIS = 1 / 40; // any less, and a set-up would be a flat line on it

/** @type {(sides: Side[], plan: Plan) => HTMLElement[]} */
export function resultsOf(sides, plan) {
  const names = namesOf(plan.setups);
  const named = sides.map((side, at) => ({
    ...side,
    name: names[at],
    letter: sides.length > 1 ? letterOf(at) : "",
  }));
  return [
    panelOf(fortunes, named, sentenceOn),
    html("div", { class: "sides" }, ...named.map(summaryOf)),
    panelOf(spread, named),
    panelOf(returns, named),
  ];
}

/** @type {(tag: string, side: NamedSide) => HTMLElement} */
const headingOf = (tag, { letter, name }) =>
  html(tag, {}, letter && html("b", { class: "letter" }, letter), " ", name);

/** @type {(make: ChartMaker, sides: NamedSide[], say?: (side: Side) => string) => HTMLElement} */
function panelOf(make, sides, say) {
  const [chart, own] = [make(sides), sides.map((side) => make([side]))];
  const isShared = own.every(({ reach }) => reach >= chart.reach * LEAST_SHARE_OF_AN_AXIS);
  const apart = gettext("The two are so unlike that each has its own scale.");
  const parts = sides.flatMap((side, at) => [
    html(
      "div",
      { "data-letter": side.letter },
      side.letter || say ? headingOf("h4", side) : "",
      say ? html("p", { class: "sentence" }, say(side)) : "",
    ),
    figureOf(isShared ? chart : own[at], side),
  ]);
  return html(
    "section",
    { class: "panel lab-chart" },
    html("h3", {}, chart.title),
    html("div", { class: "pictures" }, ...parts),
    html("p", { class: "muted" }, isShared ? chart.caption : `${chart.caption} ${apart}`),
  );
}

/** @type {(chart: Chart, side: NamedSide) => HTMLElement} */
function figureOf(chart, side) {
  const label = `${chart.title}: ${side.letter} ${side.name}`;
  const picture = svg("svg", { role: "img", "aria-label": label });
  const frame = html("div", { class: "frame" }, picture);
  whenSized(frame, (width, height) => {
    const em = Number.parseFloat(getComputedStyle(frame).fontSize);
    const plot = new Plot(chart.axes, { width, height, em });
    chart.draw(plot, side);
    picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    picture.setAttribute("font-size", String(em));
    picture.replaceChildren(plot.element);
  });
  const legend = chart.legend.map(([kind, text]) => html("li", { class: kind }, text));
  return html(
    "figure",
    { "data-letter": side.letter },
    frame,
    html("p", { class: "along" }, chart.along),
    html("ul", { class: "legend" }, ...legend),
    foldedSheet(gettext("The figures, as a table"), label, chart.sheet(side)),
  );
}

/** @type {(side: NamedSide) => HTMLElement} */
function summaryOf(side) {
  const { setup, found } = side;
  const [{ mean, expected }, nets] = [found.last, netsOf(side)];
  const inTheLongRun = fill(gettext("expected: %(loss)s ± %(margin)s"), {
    loss: fourPlaces(found.trueLoss),
    margin: fourPlaces(found.margin),
  });
  const figures = [
    figure(gettext("Ahead"), share(found.ahead)),
    figure(gettext("Ruined"), share(found.ruined)),
    setup.goal === null
      ? figure(gettext("Reached the goal"), "–", gettext("no goal"))
      : figure(gettext("Reached the goal"), share(found.reached)),
    figure(
      gettext("Average result"),
      signedChips(mean - setup.bankroll),
      fill(gettext("for these stakes, about %(result)s is expected"), {
        result: signedChips(expected - setup.bankroll),
      }),
    ),
    figure(gettext("Worst and best"), fromTo(Math.min(...nets), Math.max(...nets))),
    figure(gettext("Loss for each chip staked"), fourPlaces(found.loss), inTheLongRun),
  ];
  const smallPrint = `${described(setup)}. ${unlessCapped(setup.way, setup.stake, setup.max)} ${aboutBet(setup.bet)} ${setup.rules.note}`;
  return html(
    "article",
    { class: "panel summary", "data-letter": side.letter },
    headingOf("h3", side),
    html("dl", { class: "figures" }, ...figures),
    html("p", { class: "muted small" }, smallPrint),
  );
}

/** @type {(term: string, value: string, note?: string) => HTMLElement} */
const figure = (term, value, note) =>
  html("div", {}, html("dt", {}, term), html("dd", {}, value, note ? html("small", {}, note) : ""));
