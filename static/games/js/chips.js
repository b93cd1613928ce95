/** How chips look: by value for your own, by player for everyone else's. */
import { show } from "../../casino/js/money.js";
import { showCompact } from "./brief.js";
import { svg } from "./dom.js";

/** Every chip is drawn around 0,0 with this radius, to be moved and scaled by its user. */
export const CHIP_RADIUS = 20;

/** In hundredths. Each has a colour in tokens.css; the dearest ones start the colours over. */
export const DENOMINATIONS = [10, 50, 100, 500, 25_00, 100_00, 500_00, 1000_00, 5000_00, 25_000_00];
const CHIP_COLOURS = 8;
const PLAYER_COLOURS = 8;

/**
 * As short as a chip's face needs: 0.50, 12.5, 1.25K.
 * @type {(amount: number) => string}
 */
const faceValue = (amount) => (amount < 100 ? show : showCompact)(amount);

/** @type {(amount: number) => SVGElement} */
export function drawChip(amount) {
  const rank = Math.max(0, DENOMINATIONS.filter((value) => value <= amount).length - 1);
  const face = faceValue(amount);
  return svg(
    "g",
    { class: `chip chip-${rank % CHIP_COLOURS}` },
    svg("circle", { class: "chip-shadow", r: CHIP_RADIUS, cy: 2.5 }),
    svg("circle", { class: "chip-clay", r: CHIP_RADIUS }),
    svg("circle", { class: "chip-edge", r: 17.4, pathLength: 24 }),
    svg("circle", { class: "chip-inlay", r: 13.4 }),
    svg("text", { "font-size": Math.min(16, 56 / (face.length + 1)) }, face),
  );
}

/**
 * Another player's chip: plain, in their colour, with their initial for those who cannot tell
 * colours apart. Without a player it stands for the rest of a crowded table.
 * @type {(player: string | null) => SVGElement}
 */
export const drawPlayerChip = (player) =>
  svg(
    "g",
    { class: `player-chip ${player === null ? "" : `player-${colourOf(player)}`}` },
    svg("circle", { class: "chip-shadow", r: CHIP_RADIUS, cy: 3 }),
    svg("circle", { class: "chip-clay", r: CHIP_RADIUS }),
    svg("circle", { class: "chip-ring", r: 15.5 }),
    svg("text", {}, player === null ? "+" : [...player][0].toUpperCase()),
  );

/**
 * A chip as a picture of its own, for use among HTML.
 * @type {(chip: SVGElement) => SVGElement}
 */
export const chipIcon = (chip) =>
  svg("svg", { class: "chip-icon", viewBox: "-22 -21 44 45", "aria-hidden": "true" }, chip);

/** @type {Map<string, number>} */
const colours = new Map();

/** Colours go round in the order in which this page meets the players. */
function colourOf(/** @type {string} */ player) {
  if (!colours.has(player)) colours.set(player, colours.size % PLAYER_COLOURS);
  return colours.get(player);
}
