/** A chart's grid and labels, drawn at its size on screen so that words are never stretched. */
import { svg } from "../../games/js/dom.js";

/**
 * @import {Axis} from "./axes.js"
 * @typedef {[number, number]} Point
 * @typedef {{x: Axis, y: Axis}} Axes
 * @typedef {{width: number, height: number, em: number}} Size
 */

const DIGIT = 0.62; // a digit's width, in ems
const MOST_MARKS = 12;

export class Plot {
  /**
   * @param {Axes} axes
   * @param {Size} size
   */
  constructor({ x, y }, { width, height, em }) {
    const [top, bottom] = [0.6 * em, height - 1.8 * em];
    const levels = y.ticks(Math.max(3, (bottom - top) / (2.6 * em)));
    /** @type {(axis: Axis, figures: number[]) => number} */
    const widest = (axis, figures) =>
      DIGIT * em * Math.max(1, ...figures.map((figure) => axis.label(figure).length));
    const [left, label] = [widest(y, levels) + 0.8 * em, widest(x, x.ticks(8))];
    this.axes = { x, y };
    this.width = width - left - label / 2;
    this.height = bottom - top;
    const marks = x.ticks(Math.max(2, Math.min(MOST_MARKS, this.width / (label + em))));
    // An inner picture of its own cuts off whatever runs past the axes.
    this.inside = svg("svg", { width: this.width, height: this.height });
    this.element = svg(
      "g",
      { transform: `translate(${left} ${top})` },
      ...levels.flatMap((level) => [
        svg("path", { class: "grid", d: `M0 ${this.y(level)}H${this.width}` }),
        svg("text", { class: "level", x: -0.5 * em, y: this.y(level) + 0.35 * em }, y.label(level)),
      ]),
      ...marks.flatMap((mark) => [
        svg("path", { class: "axis", d: `M${this.x(mark)} ${this.height}v${0.3 * em}` }),
        svg("text", { x: this.x(mark), y: this.height + 1.45 * em }, x.label(mark)),
      ]),
      svg("path", { class: "axis", d: `M0 ${this.height}H${this.width}` }),
      this.inside,
    );
  }

  /** @param {number} figure */
  x(figure) {
    return Math.round(10 * this.axes.x.share(figure) * this.width) / 10;
  }

  /** @param {number} figure */
  y(figure) {
    return Math.round(10 * (1 - this.axes.y.share(figure)) * this.height) / 10;
  }

  /**
   * @param {string} kind  its class
   * @param {Point[]} points
   */
  line(kind, points) {
    // A lone point is given no length, so that its round ends still show as a dot.
    const steps = [points[0], ...points].map(([x, y]) => `${this.x(x)} ${this.y(y)}`);
    this.inside.append(svg("path", { class: kind, d: `M${steps.join("L")}` }));
  }

  /**
   * @param {string} kind
   * @param {Point[]} lower
   * @param {Point[]} upper
   */
  area(kind, lower, upper) {
    this.line(kind, [...lower, ...[...upper].reverse()]);
  }

  /**
   * @param {string} kind
   * @param {number} level
   */
  across(kind, level) {
    this.inside.append(svg("path", { class: kind, d: `M0 ${this.y(level)}H${this.width}` }));
  }

  /**
   * @param {string} kind
   * @param {number} at
   */
  upright(kind, at) {
    this.inside.append(svg("path", { class: kind, d: `M${this.x(at)} 0V${this.height}` }));
  }

  /**
   * However small, it is drawn large enough to be seen.
   * @param {string} kind
   * @param {Point} span
   * @param {number} level
   */
  bar(kind, [from, to], level) {
    const width = Math.max(1.5, this.x(to) - this.x(from) - 1);
    const height = Math.max(2, this.height - this.y(level));
    const x = (this.x(from) + this.x(to) - width) / 2;
    this.inside.append(svg("rect", { class: kind, x, y: this.height - height, width, height }));
  }
}
