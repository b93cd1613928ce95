/** The numbers in the wheel's order, for call bets and neighbours. */
import { find, svg, whenSized } from "../js/dom.js";
import { drawOutline } from "./cloth.js";
import { CALL_NAMES } from "./names.js";
import { callOffer, neighboursOffer } from "./offers.js";
import { colourOf, ruleSet } from "./rules.js";

/** @typedef {{x: number, y: number}} Point */

/** Jeu zéro and voisins both lie evenly around the 26, so it goes at the tip of the track. */
const TIP = "26";

/** The stretches of track that border each call's field, in pockets clockwise from the tip. */
const FIELDS = {
  zero: [[-3.5, 3.5]],
  voisins: [
    [3.5, 8.5],
    [-8.5, -3.5],
  ],
  orphelins: [
    [8.5, 11.5],
    [-13.5, -8.5],
  ],
  tiers: [[11.5, 23.5]],
};
const POINTS_PER_POCKET = 6;
const MARGIN = 2;
const WIDEST_LANE = 44;
const LEAST_FIELD = 56;

/** @type {(from: Point, to: Point) => number} */
const distanceBetween = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** Two straights and two bends, fitted to a size in pixels. The tip is at the top or the left. */
class Track {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.upright = height > width;
    this.centre = { x: width / 2, y: height / 2 };
    const outerRadius = Math.min(width, height) / 2 - MARGIN;
    this.lane = Math.min(outerRadius * 0.54, WIDEST_LANE);
    this.radius = outerRadius - this.lane / 2;
    this.straight = Math.abs(width - height);
  }

  /**
   * @param {number} position in pockets, clockwise from the tip
   * @param {number} side -1 for the inner edge, 0 for the middle of the lane, 1 for the outer edge
   * @returns {Point}
   */
  point(position, side) {
    const laps = position / ruleSet.wheel.length;
    const fromTip = laps - Math.round(laps);
    const distance = Math.abs(fromTip) * 2 * (this.straight + Math.PI * this.radius);
    const run = Math.min(Math.max(distance - (Math.PI * this.radius) / 2, 0), this.straight);
    const bend = (distance - run) / this.radius;
    const radius = this.radius + (side * this.lane) / 2;
    const along = run - this.straight / 2 - radius * Math.cos(bend);
    const aside = Math.sign(fromTip) * radius * Math.sin(bend);
    const { x, y } = this.centre;
    return this.upright ? { x: x + aside, y: y + along } : { x: x + along, y: y - aside };
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} side
   */
  edge(from, to, side) {
    const steps = Math.abs(to - from) * POINTS_PER_POCKET;
    return Array.from({ length: steps + 1 }, (_, i) =>
      this.point(from + ((to - from) * i) / steps, side),
    );
  }

  /** The size of jeu zéro's field, the smallest, along the track and across it. */
  get tipField() {
    const [tip, one, other] = [0, ...FIELDS.zero[0]].map((position) => this.point(position, -1));
    const length = this.upright ? one.y - tip.y : one.x - tip.x;
    return { tip, length, breadth: distanceBetween(one, other) };
  }

  /** A point on its border with voisins. On a round track that bulges, to leave a finger room. */
  get bulge() {
    const { tip, length } = this.tipField;
    const reach = Math.max(length, Math.min(LEAST_FIELD, 2.5 * length));
    return this.upright ? { x: tip.x, y: tip.y + reach } : { x: tip.x + reach, y: tip.y };
  }
}

/**
 * The centre of gravity of a polygon.
 * @type {(corners: Point[]) => Point}
 */
function middleOf(corners) {
  let [x, y, area] = [0, 0, 0];
  corners.forEach((from, index) => {
    const to = corners[(index + 1) % corners.length];
    const slice = from.x * to.y - to.x * from.y;
    x += (from.x + to.x) * slice;
    y += (from.y + to.y) * slice;
    area += slice;
  });
  return { x: x / (3 * area), y: y / (3 * area) };
}

/** @returns {SVGSVGElement} */
export function mountRacetrack() {
  /** @type {SVGSVGElement} */
  const element = find(".racetrack .track svg");
  whenSized(find(".racetrack .track"), (width, height) => {
    const track = new Track(width, height);
    element.replaceChildren(
      ...Object.entries(FIELDS).map(([call, stretches]) => drawField(call, stretches, track)),
      ...ruleSet.wheel.map((pocket) => drawPocket(pocket, track)),
    );
  });
  return element;
}

/** @type {(call: string, stretches: number[][], track: Track) => SVGElement} */
function drawField(call, stretches, track) {
  const outline = stretches.flatMap(([from, to]) => track.edge(from, to, -1));
  if (call === "zero" || call === "voisins") outline.push(track.bulge);
  const { name, terms } = callOffer(call);
  const tabindex = call === "zero" ? 0 : -1;
  const { x, y } = middleOf(outline);
  const { length, breadth } = track.tipField;
  const isTurned = !track.upright && breadth > 1.2 * length;
  const transform = `translate(${x} ${y}) rotate(${isTurned ? -90 : 0})`;
  return svg(
    "g",
    {
      class: "cell",
      role: "button",
      tabindex,
      "aria-label": `${name}, ${terms}`,
      "data-call": call,
    },
    drawOutline(outline, ""),
    svg("text", { class: "legend", transform }, CALL_NAMES[call]),
  );
}

/** @type {(pocket: string, track: Track) => SVGElement} */
function drawPocket(pocket, track) {
  const position = ruleSet.wheel.indexOf(pocket) - ruleSet.wheel.indexOf(TIP);
  const [from, to] = [position - 0.5, position + 0.5];
  const { name } = neighboursOffer(pocket, 1);
  return svg(
    "g",
    { class: "cell", role: "button", tabindex: -1, "aria-label": name, "data-pocket": pocket },
    drawOutline([...track.edge(from, to, 1), ...track.edge(to, from, -1)], colourOf(pocket)),
    svg("text", { class: "numeral", ...track.point(position, 0) }, pocket),
  );
}
