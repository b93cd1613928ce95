/** The players' chips, round by round. */
import { gettext } from "../../casino/js/i18n.js";
import { chips, whole } from "../figures.js";
import { axisAround, evenAxis } from "./axes.js";
import { brief, briefChips, momentsAt, pathOf } from "./chart.js";

/** @import {Moment} from "../shapes.js" */

const ROWS = 10;

/** @type {import("./chart.js").ChartMaker} */
export function fortunes(sides, { rounds }) {
  const figures = sides.flatMap(({ setup, found }) => [
    setup.bankroll,
    ...found.course.flatMap(({ low, high, expected, some }) => [low, high, expected, ...some]),
    ...(setup.goal !== null && found.reached ? [setup.goal] : []),
  ]);
  const hasGoal = sides.some(({ found }) => found.reached);
  return {
    title: gettext("The players’ fortunes"),
    caption: gettext(
      "The chips that each player holds. The expected path is the bankroll, plus what the stakes made so far are worth on average.",
    ),
    along: gettext("Rounds"),
    legend: [
      ["one", gettext("Some of the players")],
      ["middle", gettext("The middle 95 in 100")],
      ["expected", gettext("Expected path")],
      ["even", hasGoal ? gettext("Bankroll and goal") : gettext("Bankroll")],
    ],
    axes: { x: evenAxis(0, rounds, brief, 1), y: axisAround(figures, briefChips, 1) },

    draw(plot, { setup, found: { course, reached } }) {
      /** @type {(figure: (moment: Moment) => number) => [number, number][]} */
      const path = (figure) => [[0, setup.bankroll], ...pathOf(course, figure)];
      plot.area(
        "middle",
        path(({ low }) => low),
        path(({ high }) => high),
      );
      for (const player of course[0].some.keys()) {
        plot.line(
          player ? "one" : "one first",
          path(({ some }) => some[player]),
        );
      }
      plot.across("even", setup.bankroll);
      if (setup.goal !== null && reached) plot.across("even", setup.goal);
      const expected = path((moment) => moment.expected);
      plot.line("halo", expected);
      plot.line("expected", expected);
    },

    sheet({ found: { course } }) {
      const evenly = Array.from({ length: ROWS }, (_, row) => ((row + 1) * rounds) / ROWS);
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
