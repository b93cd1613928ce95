/** The return on all that has been staked, closing in on the true one. */
import { gettext } from "../../casino/js/i18n.js";
import { percent, share, whole } from "../figures.js";
import { deviationOf } from "../trial/bets.js";
import { evenAxis, tenfoldAxis } from "./axes.js";
import { brief, lineFor, momentsAt, pathOf, roundsPlayed } from "./chart.js";

/** @import {Side} from "../shapes.js" */

const MOST_ROOM = 0.75; // on each side of the true return

/** @type {(rounds: number) => number} */
const firstShown = (rounds) => (rounds < 100 ? 1 : 10);

/** @type {(side: Side, rounds: number) => number[]} */
function figuresToShow({ setup, found }, rounds) {
  const { trueReturn, returned, lowReturn, highReturn } = found.last;
  // The first fifth of the axis may run off the chart, or the end would be too small to see.
  const fitsFrom = firstShown(rounds) ** 0.8 * rounds ** 0.2;
  const room = Math.min((2 * deviationOf(setup.bet.results)) / Math.sqrt(fitsFrom), MOST_ROOM);
  return [
    1.005,
    returned,
    lowReturn,
    highReturn,
    Math.max(0, trueReturn - room),
    trueReturn + room,
  ];
}

/** @type {import("./chart.js").ChartMaker} */
export function returns(sides) {
  const rounds = Math.max(2, roundsPlayed(sides)); // or the axis would have no length
  const figures = sides.flatMap((side) => figuresToShow(side, rounds));
  const [least, most] = [Math.min(...figures), Math.max(...figures)];
  const room = (most - least) * 0.03;
  return {
    title: gettext("The average return"),
    caption: gettext(
      "What has come back of all the chips staked so far. Above the dotted line, more has come back than was staked.",
    ),
    along: gettext("Rounds, on a scale that grows tenfold"),
    legend: [
      ["one", gettext("Some of the players")],
      ["middle", gettext("The middle 95 in 100")],
      ["all", gettext("All together")],
      ["expected", gettext("True return")],
    ],
    axes: {
      x: tenfoldAxis(firstShown(rounds), rounds, brief),
      y: evenAxis(least - room, most + room, share, 0.001),
    },
    reach: most - least,

    draw(plot, { found }) {
      const { someReturns: drawn } = found.last;
      plot.area(
        "middle",
        pathOf(found, rounds, ({ lowReturn }) => lowReturn),
        pathOf(found, rounds, ({ highReturn }) => highReturn),
      );
      for (const player of drawn.keys()) {
        plot.line(
          lineFor(drawn),
          pathOf(found, rounds, ({ someReturns }) => someReturns[player]),
        );
      }
      plot.across("even", 1);
      plot.line(
        "all",
        pathOf(found, rounds, ({ returned }) => returned),
      );
      plot.line(
        "expected",
        pathOf(found, rounds, ({ trueReturn }) => trueReturn),
      );
    },

    sheet({ found: { course, last } }) {
      const tens = Array.from(String(rounds), (_, power) => 10 ** power);
      const rows = [
        ...tens.flatMap((ten) => [ten, 3 * ten]).filter((at) => at < last.round),
        last.round,
      ];
      return {
        head: [
          gettext("Round"),
          gettext("True return"),
          gettext("All together"),
          gettext("Middle, from"),
          gettext("Middle, to"),
        ],
        rows: momentsAt(course, rows).map((at) => [
          whole(at.round),
          ...[at.trueReturn, at.returned, at.lowReturn, at.highReturn].map(percent),
        ]),
      };
    },
  };
}
