/** What is printed on the felt: numbers, zeros and outside bets. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { svg } from "../js/dom.js";
import { oddsOf, spotName } from "./names.js";
import { isOutside, placeOf, placeOfPocket } from "./places.js";
import { colourOf, isZero, ruleSet } from "./rules.js";

/** @import { Frame } from "./frames.js" */

/** @type {(frame: Frame) => SVGElement[]} */
export const drawCloth = (frame) => [
  ...ruleSet.wheel.map((pocket) => (isZero(pocket) ? drawZero : drawNumber)(pocket, frame)),
  ...Object.keys(ruleSet.spots)
    .filter(isOutside)
    .map((spot) => drawOutside(spot, frame)),
];

/** @type {(pocket: string, frame: Frame) => SVGElement} */
function drawNumber(pocket, frame) {
  const place = placeOfPocket(pocket);
  const box = frame.box(place);
  const [rx, ry] = [box.width, box.height].map((side) => Math.min(side * 0.39, frame.cell * 0.56));
  return svg(
    "g",
    { class: "cell", "data-pocket": pocket },
    svg("rect", { class: "cell-outline", ...box }),
    svg(
      "g",
      { transform: frame.moveTo(place) },
      svg("ellipse", { class: colourOf(pocket), rx, ry }),
      svg("text", { class: "numeral" }, pocket),
    ),
  );
}

/** @type {(pocket: string, frame: Frame) => SVGElement} */
function drawZero(pocket, frame) {
  const place = placeOfPocket(pocket);
  const [near, far] = [place.across - place.depth / 2, place.across + place.depth / 2];
  const corners = [
    { along: 0, across: near },
    { along: -0.6, across: near },
    { along: -1, across: place.across },
    { along: -0.6, across: far },
    { along: 0, across: far },
  ].map((corner) => frame.point(corner));
  const face = svg(
    "g",
    { transform: frame.moveTo(place) },
    svg("text", { class: "numeral" }, pocket),
  );
  if (!(pocket in ruleSet.spots)) {
    face.classList.add("banks");
    face.append(svg("text", { class: "caption", y: frame.cell * 0.3 }, gettext("Bank")));
  }
  return svg("g", { class: "cell", "data-pocket": pocket }, drawOutline(corners, "green"), face);
}

/** @type {(spot: string, frame: Frame) => SVGElement} */
function drawOutside(spot, frame) {
  const place = placeOf(spot);
  const box = frame.box(place);
  const { kind } = ruleSet.spots[spot];
  const isTurned = frame.shape === "upright" && kind !== "column";
  const face = svg("g", { transform: `${frame.moveTo(place)} ${isTurned ? "rotate(90)" : ""}` });
  const [long, short] = isTurned ? [box.height, box.width] : [box.width, box.height];
  if (kind === "colour") face.append(drawDiamond(spot, long * 0.46, short * 0.42));
  face.append(svg("text", { class: `legend ${kind}` }, legendOf(spot, frame)));
  const outline = svg("rect", { class: "cell-outline", ...box });
  return svg("g", { class: "cell", "data-outside": spot }, outline, face);
}

/** @type {(spot: string, frame: Frame) => string} */
function legendOf(spot, frame) {
  const { kind, pockets } = ruleSet.spots[spot];
  if (kind === "column") return oddsOf(spot);
  if (kind !== "dozen" || frame.shape !== "folded") return spotName(spot);
  const numbers = pockets.map(Number);
  const [min, max] = [Math.min(...numbers), Math.max(...numbers)];
  return fill(gettext("%(min)s to %(max)s"), { min, max });
}

/** @type {(colour: string, x: number, y: number) => SVGElement} */
const drawDiamond = (colour, x, y) =>
  svg("polygon", { class: `diamond ${colour}`, points: `${-x},0 0,${-y} ${x},0 0,${y}` });

/** @type {(corners: {x: number, y: number}[], colour: string) => SVGElement} */
export function drawOutline(corners, colour) {
  const points = corners.map(({ x, y }) => `${x},${y}`).join(" ");
  return svg("polygon", { class: `cell-outline ${colour}`, points });
}
