/** The chips on the layout. */
import { CHIP_RADIUS, drawChip, drawPlayerChip } from "../js/chips.js";
import { svg } from "../js/dom.js";
import { placeAside, placeOf } from "./places.js";
import { covers } from "./rules.js";

/** @import { FateOf, Stack } from "../spots/stacks.js" */
/** @import { Frame } from "./frames.js" */
/** @import { Place } from "./places.js" */

const OTHERS_SCALE = 0.62;

/** @type {FateOf} */
export const fateOf = (spot, { pocket }) => (covers(spot, pocket) ? "won" : "lost");

/**
 * A `transform` for chips at the place.
 * @type {(place: Place, frame: Frame) => string}
 */
export const chipTransform = (place, frame) =>
  `${frame.moveTo(place)} scale(${(frame.cell * 0.36) / CHIP_RADIUS})`;

/** Keeps a layer of the layout like the stacks, touching only those that differ. */
export class StackLayer {
  element = svg("g", { class: "stacks" });
  /** @type {Map<string, {look: string, node: SVGElement}>} */
  #drawn = new Map();
  #frame;

  /** @param {Frame} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /** @param {Map<string, Stack>} stacks */
  draw(stacks) {
    for (const [spot, { look, node }] of this.#drawn) {
      if (look === lookOf(stacks.get(spot))) continue;
      node.remove();
      this.#drawn.delete(spot);
    }
    for (const [spot, stack] of stacks) {
      const node = this.#drawn.get(spot)?.node ?? this.#add(spot, stack);
      node.classList.toggle("pending", stack.pending);
      node.classList.toggle("lost", stack.lost);
    }
  }

  /**
   * @param {string} spot
   * @param {Stack} stack
   */
  #add(spot, stack) {
    const node = svg("g", { class: "stack", "data-stack": spot });
    if (stack.others.length) node.append(drawOthers(spot, stack, this.#frame));
    if (stack.yours) node.append(drawYours(spot, stack, this.#frame));
    // Yours lie on top where stacks on neighbouring spots overlap.
    if (stack.yours) this.element.append(node);
    else this.element.prepend(node);
    this.#drawn.set(spot, { look: lookOf(stack), node });
    return node;
  }
}

/** @type {(stack?: Stack) => string} */
const lookOf = (stack) => JSON.stringify([stack?.yours, stack?.others]);

/** @type {(spot: string, stack: Stack, frame: Frame) => SVGElement} */
function drawYours(spot, { yours }, frame) {
  const chip = svg("g", { class: "yours" }, drawChip(yours));
  return svg("g", { transform: chipTransform(placeOf(spot), frame) }, chip);
}

/**
 * Others' chips huddle beside what is printed; on a line, they peep out from under yours.
 * @type {(spot: string, stack: Stack, frame: Frame) => SVGElement}
 */
function drawOthers(spot, { yours, others }, frame) {
  const aside = placeAside(spot);
  const huddle = others.length > 1 ? CHIP_RADIUS * 0.45 : 0;
  const distance = yours && !aside ? CHIP_RADIUS : huddle;
  const chips = others.map((player, index) => {
    const angle = (index / others.length) * 2 * Math.PI - Math.PI / 3.5;
    const [x, y] = [distance * Math.cos(angle), distance * Math.sin(angle)];
    const transform = `translate(${x} ${y}) scale(${OTHERS_SCALE})`;
    return svg("g", { transform }, drawPlayerChip(player));
  });
  return svg("g", { transform: chipTransform(aside ?? placeOf(spot), frame) }, ...chips);
}
