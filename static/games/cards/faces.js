/** The faces and the back of a card, drawn on a field of 100 by 140. */
import { svg } from "../js/dom.js";

/** @type {Record<string, string>} each about 20 across, around 0,0 */
const SUITS = {
  C: "M-1 2.6A4.7 4.7 0 1 1-3.7-2.4A4.7 4.7 0 1 1 3.7-2.4A4.7 4.7 0 1 1 1 2.6Q1.2 8 4 10H-4Q-1.2 8-1 2.6Z",
  D: "M0-10.5Q3.6-4.6 8.2 0Q3.6 4.6 0 10.5Q-3.6 4.6-8.2 0Q-3.6-4.6 0-10.5Z",
  H: "M0 10C-3 5-9.5 1-9.5-4.2C-9.5-10.5-1.6-11 0-4.8C1.6-11 9.5-10.5 9.5-4.2C9.5 1 3 5 0 10Z",
  S: "M0-10.5C3-5.5 9-2.5 9 2.4C9 7.4 2.8 8 .9 4Q1.2 8 4 10H-4Q-1.2 8-.9 4C-2.8 8-9 7.4-9 2.4C-9-2.5-3-5.5 0-10.5Z",
};

/**
 * Where the pips go: how far down each pair stands, and each single one, from -1 to 1.
 * @type {Record<string, {pairs: number[], singles: number[]}>}
 */
const PIPS = {
  2: { pairs: [], singles: [-1, 1] },
  3: { pairs: [], singles: [-1, 0, 1] },
  4: { pairs: [-1, 1], singles: [] },
  5: { pairs: [-1, 1], singles: [0] },
  6: { pairs: [-1, 0, 1], singles: [] },
  7: { pairs: [-1, 0, 1], singles: [-1 / 2] },
  8: { pairs: [-1, 0, 1], singles: [-1 / 2, 1 / 2] },
  9: { pairs: [-1, -1 / 3, 1 / 3, 1], singles: [0] },
  T: { pairs: [-1, -1 / 3, 1 / 3, 1], singles: [-2 / 3, 2 / 3] },
};

/**
 * What tells the pictures apart: their hair, and what they wear on it.
 * @type {Record<string, {hair: string, hat: string}>}
 */
const COURT = {
  K: { hair: "M40 40h20v12q-3 9-10 11q-7-2-10-11Z", hat: "M40 40l-2-14l7 6l5-9l5 9l7-6l-2 14Z" },
  Q: { hair: "M41 38h18q6 12 5 22H36q-1-10 5-22Z", hat: "M41 40l-2-9q6 4 11-5q5 9 11 5l-2 9Z" },
  J: { hair: "M40 39h20l2 14H38Z", hat: "M38 40q0-10 12-10q6-8 14-6q-2 5-6 8q4 3 4 8Z" },
};

const UPSIDE_DOWN = { transform: "rotate(180 50 70)" };

/** @type {(suit: string, x: number, y: number, size: number, turn?: number) => SVGElement} */
const pip = (suit, x, y, size, turn = 0) =>
  svg("path", {
    d: SUITS[suit],
    transform: `translate(${x} ${y}) scale(${size / 20}) rotate(${turn})`,
  });

/** @type {(rank: string, x: number, y: number, size: number) => SVGElement} */
const numeral = (rank, x, y, size) =>
  rank === "T"
    ? svg(
        "text",
        { x, y, "font-size": size, textLength: size * 0.8, lengthAdjust: "spacingAndGlyphs" },
        "10",
      )
    : svg("text", { x, y, "font-size": size }, rank);

/** @type {(...drawing: SVGElement[]) => SVGElement} */
const card = (...drawing) =>
  svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("rect", { class: "card-paper", x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 }),
    ...drawing,
  );

/**
 * Both a full face and a bold one. The style sheet shows whichever suits the card's size.
 * @type {(rank: string, suit: string) => SVGElement}
 */
export function drawFace(rank, suit) {
  const corner = () => [numeral(rank, 16, 29, 29), pip(suit, 16, 43, 18)];
  return card(
    svg(
      "g",
      { class: "card-full" },
      ...corner(),
      svg("g", UPSIDE_DOWN, ...corner()),
      ...middle(rank, suit),
    ),
    svg(
      "g",
      { class: "card-bold" },
      numeral(rank, 26, 50, 54),
      pip(suit, 26, 76, 34),
      pip(suit, 68, 106, 46),
    ),
  );
}

/** @type {(rank: string, suit: string) => SVGElement[]} */
function middle(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 44)];
  if (rank in COURT) return picture(rank, suit);
  const { pairs, singles } = PIPS[rank];
  const at = (/** @type {number} */ x, /** @type {number} */ down) =>
    pip(suit, x, 70 + down * 46, 16, down > 0 ? 180 : 0);
  return [...pairs.flatMap((y) => [at(37.5, y), at(62.5, y)]), ...singles.map((y) => at(50, y))];
}

/** @type {(rank: string, suit: string) => SVGElement[]} */
function picture(rank, suit) {
  const half = () => [
    svg("path", { d: "M30 70q0-13 13-15h14q13 2 13 15Z" }),
    svg("path", { class: "card-gilt", d: "M40 56l10 14l10-14Z" }),
    svg("path", { class: "card-hair", d: COURT[rank].hair }),
    svg("path", { class: "card-skin", d: "M43 40h14v7q-1 7-7 8q-6-1-7-8Z" }),
    svg("path", { class: "card-features", d: "M46 45h2m4 0h2m-5.5 5.5h3" }),
    svg("path", { class: "card-gilt", d: COURT[rank].hat }),
    pip(suit, 50, 35.5, 6),
  ];
  return [
    svg("rect", { class: "card-frame", x: 30, y: 17, width: 40, height: 106, rx: 3 }),
    ...half(),
    svg("g", UPSIDE_DOWN, ...half()),
  ];
}

export const drawJoker = () =>
  card(svg("path", { d: "M50 40l8 21h22L62 75l7 22l-19-13l-19 13l7-22l-18-14h22Z" }));

export const drawBack = () =>
  card(
    svg("rect", { class: "card-back", x: 6, y: 6, width: 88, height: 128, rx: 4 }),
    svg("path", {
      class: "card-lattice",
      d: "M12 12h76v116H12ZM50 12l38 58l-38 58l-38-58ZM50 30l26 40l-26 40l-26-40Z",
    }),
    svg("g", { class: "card-gilt" }, pip("D", 50, 70, 34)),
  );
