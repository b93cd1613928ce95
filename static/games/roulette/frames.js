/** The layout's places, fitted to a size in pixels. */
import { OUTSIDE_ROW } from "./places.js";

/** @import { Place } from "./places.js" */

/**
 * @typedef {{along: number, across: number}} Position
 * @typedef {{x: number, y: number, width: number, height: number}} Box in pixels, from its corner
 */

const MARGIN = 3;
/** In a smaller cell, a finger cannot tell a number from its lines. */
const SMALLEST_CELL = 32;
/** Folded cells are wide, so they may be this much lower and still be easier to hit and read. */
const FOLDED_ADVANTAGE = 1.2;

/**
 * A real layout if there is room for one, and otherwise whichever is easier to hit.
 * @type {(width: number, height: number) => Frame}
 */
export function fitFrame(width, height) {
  const [whole, folded] = [new Frame(width, height), new FoldedFrame(width, height)];
  return whole.cell >= Math.min(SMALLEST_CELL, FOLDED_ADVANTAGE * folded.cell) ? whole : folded;
}

/** A real layout: upright with zero at the top, or across with it at the left. */
export class Frame {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    /** @type {"upright" | "across" | "folded"} */
    this.shape = height > width ? "upright" : "across";
    this.cellLength = (Math.max(width, height) - 2 * MARGIN) / 14;
    this.cellDepth = (Math.min(width, height) - 2 * MARGIN) / (3 + 2 * OUTSIDE_ROW);
  }

  /** The side of the largest square that fits in a cell. */
  get cell() {
    return Math.min(this.cellLength, this.cellDepth);
  }

  /** @param {Position} position */
  point({ along, across }) {
    const fromZero = MARGIN + (along + 1) * this.cellLength;
    return this.shape === "upright"
      ? { x: MARGIN + (across + 2 * OUTSIDE_ROW) * this.cellDepth, y: fromZero }
      : { x: fromZero, y: MARGIN + (3 - across) * this.cellDepth };
  }

  /**
   * @param {Place} place
   * @returns {number[]} its width and height
   */
  size({ length, depth }) {
    const sides = [length * this.cellLength, depth * this.cellDepth];
    return this.shape === "across" ? sides : sides.reverse();
  }

  /**
   * @param {Place} place
   * @returns {Box}
   */
  box(place) {
    const [{ x, y }, [width, height]] = [this.point(place), this.size(place)];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /**
   * A `transform` that puts 0,0 at the place.
   * @param {Position} position
   */
  moveTo(position) {
    const { x, y } = this.point(position);
    return `translate(${x} ${y})`;
  }

  /**
   * The second box of a place that is drawn twice.
   * @param {Place} _place
   * @returns {Box | null}
   */
  twin(_place) {
    return null;
  }
}

/** After the 18. */
const FOLD = 6;
/** In cells: beside each half for its streets, and below for the bets across the fold. */
const GUTTER = 0.2;
const OUTSIDE_HEIGHT = 0.9;

/**
 * For a short screen: 0 to 18 upright on the left, and 19 to 36 on the right. Below the one are the
 * dozens, below the other the columns, and below both the even-money bets.
 */
class FoldedFrame extends Frame {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    super(width, height);
    this.shape = /** @type {Frame["shape"]} */ ("folded");
    this.cellLength = (height - 2 * MARGIN) / (1 + FOLD + GUTTER + 2 * OUTSIDE_HEIGHT);
    this.cellDepth = (width - 2 * MARGIN) / (6 + GUTTER);
  }

  /** @param {Position} position */
  point({ along, across }) {
    const half = along > FOLD ? 1 : 0;
    const inHalf = along - half * FOLD;
    const outside = (/** @type {number} */ row) => FOLD + GUTTER + (row + 0.5) * OUTSIDE_HEIGHT;
    if (across < -OUTSIDE_ROW) return this.#at(half, inHalf / 2, outside(1));
    if (across < 0) return this.#at(0, along / 4, outside(0));
    return this.#at(half, across, along > 12 ? outside(0) : inHalf);
  }

  /** @param {Place} place */
  size(place) {
    const { along, across, length } = place;
    if (across >= 0 && along < 12) return super.size(place);
    const cells = across < -OUTSIDE_ROW ? length / 2 : 1;
    return [cells * this.cellDepth, OUTSIDE_HEIGHT * this.cellLength];
  }

  /**
   * The fold is both the foot of the left half and the head of the right.
   * @param {Place} place
   */
  twin(place) {
    if (place.along !== FOLD || place.across < 0) return null;
    const [{ x, y }, [width, height]] = [this.#at(1, place.across, 0), this.size(place)];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** @type {(half: number, column: number, row: number) => {x: number, y: number}} */
  #at(half, column, row) {
    return {
      x: MARGIN + (half * (3 + GUTTER) + column) * this.cellDepth,
      y: MARGIN + (row + 1) * this.cellLength,
    };
  }
}
