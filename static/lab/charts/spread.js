/** How many players ended with each gain or loss. */
import { gettext } from "../../casino/js/i18n.js";
import { share, whole } from "../figures.js";
import { fromTo } from "../words.js";
import { axisAround, evenAxis } from "./axes.js";
import { briefChips } from "./chart.js";

/**
 * @import {Side} from "../shapes.js"
 * @typedef {{from: number, to: number, grain: number, players: number}} Bin  both ends are in it
 */

const BINS = 36;

/** @type {(a: number, b: number) => number} */
const divisor = (a, b) => (b ? divisor(b, a % b) : Math.abs(a));

/**
 * Results lie on a lattice: red moves by two stakes, and a number by 36. Each bin spans the same
 * number of its points, or the bars would zigzag. None holds both a gain and a loss.
 * @type {(nets: number[], wanted: number) => Bin[]}
 */
export function binsOf(nets, wanted) {
  const grain = nets.reduce((common, net) => divisor(common, net - nets[0]), 0) || 1;
  const width = grain * Math.max(1, Math.round(wanted / grain));
  const firstGain = grain - ((grain - (nets[0] % grain)) % grain);
  /** @type {Map<number, Bin>} */
  const bins = new Map();
  for (const net of nets) {
    const from = firstGain + width * Math.floor((net - firstGain) / width);
    const bin = bins.get(from) ?? { from, to: from + width - grain, grain, players: 0 };
    bin.players += 1;
    bins.set(from, bin);
  }
  return [...bins.values()].sort((a, b) => a.from - b.from);
}

/** @type {(side: Side) => number[]} */
export const netsOf = ({ setup, found }) =>
  Array.from(found.crowd.fortunes, (fortune) => fortune - setup.bankroll);

/** @type {(side: Side) => number} */
const expectedNet = ({ setup, found }) => found.last.expected - setup.bankroll;

/** @type {import("./chart.js").ChartMaker} */
export function spread(sides) {
  const [nets, players] = [sides.flatMap(netsOf), sides[0].found.crowd.fortunes.length];
  const wanted = Math.max(1, (Math.max(0, ...nets) - Math.min(0, ...nets)) / BINS);
  /** @type {(side: Side) => Bin[]} */
  const binsAt = (side) => binsOf(netsOf(side), wanted);
  /** @type {(bin: Bin) => [number, number]} */
  const spanOf = ({ from, to, grain }) => {
    const half = Math.min(grain, 2 * wanted) / 2;
    return [from - half, to + half];
  };
  const all = sides.flatMap(binsAt);
  const tallest = Math.max(...all.map((bin) => bin.players)) / players;
  return {
    title: gettext("The spread of final results"),
    caption: gettext("The share of the players who ended with each gain or loss."),
    along: gettext("Gain or loss, in chips"),
    legend: [
      ["behind", gettext("Behind or even")],
      ["ahead", gettext("Ahead")],
      ["expected", gettext("Expected")],
    ],
    axes: {
      x: axisAround([0, ...all.flatMap(spanOf), ...sides.map(expectedNet)], briefChips, 1),
      y: evenAxis(0, Math.min(1, tallest * 1.08), share, 0.001),
    },
    reach: wanted * BINS,

    draw(plot, side) {
      for (const bin of binsAt(side)) {
        plot.bar(bin.from > 0 ? "ahead" : "behind", spanOf(bin), bin.players / players);
      }
      plot.upright("even", 0);
      plot.upright("halo", expectedNet(side));
      plot.upright("expected", expectedNet(side));
    },

    sheet(side) {
      const worst = Math.min(...netsOf(side));
      return {
        head: [gettext("Gain or loss, in chips"), gettext("Players"), gettext("Share")],
        rows: binsAt(side).map((bin) => [
          fromTo(Math.max(worst, bin.from), bin.to),
          whole(bin.players),
          share(bin.players / players),
        ]),
      };
    },
  };
}
