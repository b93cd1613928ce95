/** Draws the roads and their key. Shape, letter and place say all that colour does. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { find, html, svg, whenChanged } from "../js/dom.js";
import { INITIALS, SIDES, spotName } from "./names.js";
import { beadPlate, bigRoad, ROWS, streaksOf } from "./roads.js";

/** @import { Table } from "../js/table.js" */
/** @import { Coup } from "./names.js" */
/** @import { Mark, Win } from "./roads.js" */

const CELL = 20;
/** A big road that needs more gets them, in smaller cells. */
const COLUMNS = { beads: 8, road: 22 };

/** @param {Table} table */
export function mountScoreboard(table) {
  const draw = whenChanged((/** @type {Coup[]} */ coups) => {
    const [plate, road] = [find(".bead-plate svg"), find(".big-road svg")];
    drawGrid(plate, beadPlate(coups), COLUMNS.beads, drawBead);
    drawGrid(road, bigRoad(coups), COLUMNS.road, drawWin);
    describe(plate, coups.map(coupInWords));
    describe(road, streaksOf(coups).map(streakInWords));
    find(".tally").replaceChildren(...drawTally(coups));
  });
  table.watch(() => draw(table.recent.map(({ winner, pairs }) => ({ winner, pairs })).reverse()));
}

/** @type {(grid: Element, marks: Mark[], least: number, draw: (win: Win) => Node[]) => void} */
function drawGrid(grid, marks, least, draw) {
  const columns = Math.max(least, ...marks.map(({ column }) => column + 1));
  const [width, height] = [columns * CELL, ROWS * CELL];
  const lines = [
    ...Array.from({ length: columns - 1 }, (_, line) => `M${(line + 1) * CELL} 0V${height}`),
    ...Array.from({ length: ROWS - 1 }, (_, line) => `M0 ${(line + 1) * CELL}H${width}`),
  ];
  grid.setAttribute("viewBox", `0 0 ${width} ${height}`);
  grid.replaceChildren(
    svg("rect", { class: "road-paper", width, height, rx: 4 }),
    svg("path", { class: "road-lines", d: lines.join("") }),
    ...marks.map((mark) => {
      const transform = `translate(${(mark.column + 0.5) * CELL} ${(mark.row + 0.5) * CELL})`;
      return svg("g", { class: "mark", transform }, ...draw(mark));
    }),
  );
}

/** @type {(win: Win) => Node[]} */
const drawBead = ({ winner, pairs }) => [
  svg("circle", { class: `bead for-${winner}`, r: 8.5 }),
  svg("text", { class: "initial", y: 3.8 }, INITIALS[winner ?? ""]),
  ...pairs.map(drawPair),
];

/** @type {(win: Win) => Node[]} */
const drawWin = ({ winner, pairs, ties }) => [
  ...(winner ? [drawRing(winner)] : []),
  ...(ties ? [svg("path", { class: "stroke for-tie", d: "M-7.5 7.5 7.5-7.5" })] : []),
  ...(ties > 1 ? [svg("text", { class: "ties", y: 3.8 }, String(ties))] : []),
  ...pairs.map(drawPair),
];

/** @type {(side: string) => Node} */
const drawRing = (side) =>
  side === "player"
    ? svg("circle", { class: "stroke for-player", r: 6.8 })
    : svg("path", { class: "stroke for-banker", d: "M0-7.8 7.8 0 0 7.8-7.8 0Z" });

/** @type {(side: string) => Node} */
function drawPair(side) {
  const corner = side === "player" ? 6.2 : -6.2;
  return svg("circle", { class: `dot for-${side}`, cx: corner, cy: corner, r: 3.2 });
}

/**
 * The key to the marks, with how often each has come.
 * @type {(coups: Coup[]) => HTMLElement[]}
 */
function drawTally(coups) {
  /** @type {(spot: string, sign: Partial<Win>, counts: (coup: Coup) => boolean) => HTMLElement} */
  const line = (spot, sign, counts) =>
    html(
      "li",
      {},
      svg(
        "svg",
        { viewBox: "-11 -11 22 22", "aria-hidden": "true" },
        ...drawWin({ winner: null, pairs: [], ties: 0, ...sign }),
      ),
      html("span", {}, spotName(spot)),
      html("b", {}, String(coups.filter(counts).length)),
    );
  return [
    ...SIDES.map((side) => line(side, { winner: side }, ({ winner }) => winner === side)),
    line("tie", { ties: 1 }, ({ winner }) => winner === "tie"),
    ...SIDES.map((side) =>
      line(`${side}-pair`, { pairs: [side] }, ({ pairs }) => pairs.includes(side)),
    ),
  ];
}

/** @type {(grid: Element, entries: string[]) => void} */
function describe(grid, entries) {
  const words = entries.length
    ? fill(gettext("Oldest first: %(coups)s"), { coups: entries.join("; ") })
    : gettext("No coups yet");
  grid.setAttribute("aria-label", words);
}

/** @type {(coup: Coup) => string} */
const coupInWords = ({ winner, pairs }) =>
  [winner, ...pairs.map((/** @type {string} */ side) => `${side}-pair`)].map(spotName).join(", ");

/** @type {(streak: Win[]) => string} */
function streakInWords(streak) {
  const [{ winner }] = streak;
  const ties = streak.reduce((sum, win) => sum + win.ties, 0);
  return [
    winner && `${spotName(winner)} × ${streak.length}`,
    ties && `${spotName("tie")} × ${ties}`,
  ]
    .filter(Boolean)
    .join(", ");
}
