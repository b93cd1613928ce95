/** The players' chips, round by round. */
import { gettext } from "../../casino/js/i18n.js";
import { chips, whole } from "../figures.js";
import { axisAround, evenAxis } from "./axes.js";
import { brief, briefChips, lineFor, momentsAt, pathOf, roundsPlayed } from "./chart.js";

/** @import {Moment, Side} from "../shapes.js" */

const ROWS = 10;

/** @type {(side: Side) => number[]} the least and the most that its chart must take in */
function extentOf({ setup, found }) {
  const figures = [
    setup.bankroll,
    ...found.course.flatMap(({ low, high, expected, some }) => [low, high, expected, ...some]),
    ...(found.ruined ? [0] : []),
    ...(setup.goal !== null && found.reached ? [setup.goal] : []),
  ];
  return [Math.min(...figures), Math.max(...figures)];
}

/** @type {import("./chart.js").ChartMaker} */
export function fortunes(sides) {
  const [rounds, figures] = [roundsPlayed(sides), sides.flatMap(extentOf)];
  const hasGoal = sides.some(({ found }) => found.reached);
  return {
    title: gettext("The players’ fortunes"),
    caption: gettext(
      "The chips that each player holds. The expected path is estimated: it is the bankroll, plus what the stakes made in this run are worth on average.",
    ),
    along: gettext("Rounds"),
    legend: [
      ["one", gettext("Some of the players")],
      ["middle", gettext("The middle 95 in 100")],
      ["expected", gettext("Expected path")],
      ["even", hasGoal ? gettext("Bankroll and goal") : gettext("Bankroll")],
    ],
    axes: { x: evenAxis(0, rounds, brief, 1), y: axisAround(figures, briefChips, 1) },
    reach: Math.max(...figures) - Math.min(...figures),

    draw(plot, { setup, found }) {
      const { some: drawn } = found.last;
      /** @type {(figure: (moment: Moment) => number) => [number, number][]} */
      const path = (figure) => [[0, setup.bankroll], ...pathOf(found, rounds, figure)];
      plot.area(
        "middle",
        path(({ low }) => low),
        path(({ high }) => high),
      );
      for (const player of drawn.keys()) {
        plot.line(
          lineFor(drawn),
          path(({ some }) => some[player]),
        );
      }
      plot.across("even", setup.bankroll);
      if (setup.goal !== null && found.reached) plot.across("even", setup.goal);
      const expected = path((moment) => moment.expected);
      plot.line("halo", expected);
      plot.line("expected", expected);
    },

    sheet({ found: { course, last } }) {
      const evenly = Array.from({ length: ROWS }, (_, row) => ((row + 1) * last.round) / ROWS);
      return {
        head: [
          gettext("Round"),
          gettext("Expected"),
          gettext("Average"),
          gettext("Middle, from"),
          gettext("Middle, to"),
          gettext("Still playing"),
        ],
        rows: momentsAt(course, evenly).map(({ round, expected, mean, low, high, playing }) => [
          whole(round),
          ...[expected, mean, low, high].map(chips),
          whole(playing),
        ]),
      };
    },
  };
}
