/** The wheel: its pockets, and the ball on its way to the one that the server drew. */
import { find, setText, svg } from "../js/dom.js";
import { colourOf, ruleSet } from "./rules.js";
import { POCKET, poseAt, ROTOR_STOPS } from "./spin.js";

/** @import { Result } from "../js/protocol.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Pose, Spin } from "./spin.js" */

/** Radii in the units of _wheel.html, whose drawing is 400 wide. */
const RIM = 150;
const FRETS = 122;
const CONE = 94;
const WIDTH = 400;

const POCKET_ANGLE = 360 / ruleSet.wheel.length;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(pocket: string) => number} */
const angleOf = (pocket) => ruleSet.wheel.indexOf(pocket) * POCKET_ANGLE;

export class Wheel {
  #rotor = find(".wheel-rotor");
  #ball = find(".wheel-ball");
  #number = find(".wheel-number");
  #rotorAngle = 0;
  /** @type {(Spin & {round: string}) | null} */
  #spin = null;
  #frame = 0;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    find(".wheel-pockets").append(...ruleSet.wheel.map(drawPocket));
    table.watch(() => {
      this.#drawNumber();
      this.#move();
    });
  }

  #drawNumber() {
    const pocket = this.#table.result?.pocket;
    this.#number.className = `wheel-number ${pocket ? colourOf(pocket) : ""}`;
    this.#number.hidden = !pocket;
    setText(this.#number, pocket ?? "");
  }

  #move() {
    cancelAnimationFrame(this.#frame);
    const result = this.#table.state.finished?.result;
    if (!result || reducedMotion.matches) return this.#rest();
    const progress = this.#progressOf(result);
    this.#pose(poseAt(this.#spinFor(result), progress));
    if (progress < ROTOR_STOPS) this.#frame = requestAnimationFrame(() => this.#move());
  }

  /** A still wheel, with the ball in the last number, or out of sight while the next is awaited. */
  #rest() {
    const [last] = this.#table.recent;
    const rotor = this.#rotorAngle;
    if (!last || this.#table.revealing || !ruleSet.wheel.includes(last.pocket))
      this.#ball.hidden = true;
    else this.#pose({ rotor, ball: rotor + angleOf(last.pocket), radius: POCKET });
  }

  /** @param {Result} result */
  #progressOf({ settled_at, reveal_at }) {
    if (reveal_at <= settled_at) return ROTOR_STOPS;
    const progress = (this.#table.time.now() - settled_at) / (reveal_at - settled_at);
    return Math.max(progress, this.#table.revealing ? 0 : 1);
  }

  /** The rotor stops at an angle taken from the server's time, so it is the same on every page. */
  #spinFor(/** @type {Result} */ { round, pocket, settled_at, reveal_at }) {
    if (this.#spin?.round === round) return this.#spin;
    const seconds = (reveal_at - settled_at) / 1000;
    const rotor = { rotorFrom: this.#rotorAngle % 360, rotorTo: settled_at % 360 };
    return (this.#spin = { round, seconds, ...rotor, pocketAngle: angleOf(pocket) });
  }

  /** @param {Pose} pose */
  #pose({ rotor, ball, radius }) {
    const out = (100 * radius) / WIDTH;
    this.#rotorAngle = rotor;
    this.#rotor.style.transform = `rotate(${rotor}deg)`;
    // Turned back again, so that the light always falls on the ball from the same side.
    this.#ball.style.transform = `rotate(${ball}deg) translateY(${-out}%) rotate(${-ball}deg)`;
    this.#ball.hidden = false;
  }
}

/** @type {(pocket: string) => SVGElement} */
const drawPocket = (pocket) =>
  svg(
    "g",
    { class: "wheel-pocket", transform: `rotate(${angleOf(pocket)})` },
    svg("path", { class: colourOf(pocket), d: sector(CONE, RIM) }),
    svg("path", { class: "wheel-well", d: sector(CONE, FRETS) }),
    svg("text", { y: -(RIM + FRETS) / 2 }, pocket),
  );

/**
 * One pocket's share of a ring, pointing up.
 * @type {(inner: number, outer: number) => string}
 */
function sector(inner, outer) {
  const half = (POCKET_ANGLE / 2) * (Math.PI / 180);
  /** @type {(radius: number, side: number) => string} */
  const corner = (radius, side) => `${side * radius * Math.sin(half)} ${-radius * Math.cos(half)}`;
  return `M${corner(outer, -1)} A${outer} ${outer} 0 0 1 ${corner(outer, 1)}
          L${corner(inner, 1)} A${inner} ${inner} 0 0 0 ${corner(inner, -1)} Z`;
}
