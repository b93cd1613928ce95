/** The betting layout: the cloth, a target for every spot, the chips and the winning number. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { show } from "../../casino/js/money.js";
import { drawChip } from "../js/chips.js";
import { find, svg, whenSized } from "../js/dom.js";
import { stacksOn } from "../spots/stacks.js";
import { drawCloth } from "./cloth.js";
import { fitFrame, Frame } from "./frames.js";
import { spotOffer } from "./offers.js";
import { placeOf, placeOfPocket } from "./places.js";
import { ruleSet } from "./rules.js";
import { chipTransform, fateOf, StackLayer } from "./stacks.js";

/** @import { Table } from "../js/table.js" */
/** @import { Stake } from "../spots/bets.js" */
/** @import { Box } from "./frames.js" */

export class Layout {
  /** @type {SVGSVGElement} */
  element = find(".layout svg");
  #table;
  #frame = new Frame(0, 0);
  #stacks = new StackLayer(this.#frame);
  #ghosts = svg("g", { class: "ghosts" });
  #marker = svg("rect", { class: "marker", rx: 4 });
  #targets;
  #twins = svg("g", { class: "twins" });

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#targets = table.player === null ? new Map() : drawTargets(); // a projector has none
    const picture = svg("g", { "aria-hidden": "true" });
    this.element.append(picture, ...this.#targets.values(), this.#twins);
    whenSized(find(".layout"), (width, height) => this.#fit(fitFrame(width, height)));
    table.watch(() => this.#drawRound());
  }

  /**
   * Show where chips would go.
   * @param {Stake[]} stakes
   */
  foreshadow(stakes) {
    const ghosts = stakes.map(({ spot, stake }) =>
      svg("g", { transform: chipTransform(placeOf(spot), this.#frame) }, drawChip(stake)),
    );
    this.#ghosts.replaceChildren(...ghosts);
  }

  /** @param {Frame} frame */
  #fit(frame) {
    this.#frame = frame;
    this.#stacks = new StackLayer(frame);
    this.element.closest(".felt")?.setAttribute("data-shape", frame.shape);
    this.element.style.setProperty("--cell", `${frame.cell}px`);
    const picture = [this.#marker, ...drawCloth(frame), this.#stacks.element, this.#ghosts];
    this.element.firstElementChild?.replaceChildren(...picture);
    for (const [spot, target] of this.#targets) setBox(target, frame.box(placeOf(spot)));
    this.#twins.replaceChildren(...drawTwins([...this.#targets.keys()], frame));
    this.#drawRound();
  }

  #drawRound() {
    const stacks = stacksOn(this.#table, fateOf);
    this.#stacks.draw(stacks);
    for (const [spot, target] of this.#targets) describe(target, stacks.get(spot)?.yours ?? 0);
    const pocket = this.#table.result?.pocket;
    this.#marker.toggleAttribute("hidden", !pocket);
    if (pocket) setBox(this.#marker, this.#frame.box(placeOfPocket(pocket)));
  }
}

/** Smaller targets come later, so a corner lies over its lines and a line over its numbers. */
function drawTargets() {
  /** @type {(spot: string) => number} */
  const area = (spot) => placeOf(spot).length * placeOf(spot).depth;
  const spots = Object.keys(ruleSet.spots).sort((a, b) => area(b) - area(a));
  return new Map(spots.map((spot) => [spot, drawTarget(spot)]));
}

/** @type {(spot: string) => SVGElement} */
function drawTarget(spot) {
  const { name, terms } = spotOffer(spot);
  const tabindex = spot === "1" ? 0 : -1;
  return svg("rect", {
    role: "button",
    tabindex,
    "aria-label": `${name}, ${terms}`,
    "data-spot": spot,
  });
}

/**
 * For pointing only: the keyboard and screen readers have each spot once.
 * @type {(spots: string[], frame: Frame) => SVGElement[]}
 */
const drawTwins = (spots, frame) =>
  spots.flatMap((spot) => {
    const box = frame.twin(placeOf(spot));
    return box ? [svg("rect", { "data-twin": spot, ...box })] : [];
  });

/** @type {(target: SVGElement, yours: number) => void} */
function describe(target, yours) {
  if (!yours) target.removeAttribute("aria-description");
  else
    target.setAttribute(
      "aria-description",
      fill(gettext("Your bet: %(stake)s"), { stake: show(yours) }),
    );
}

/** @type {(rect: SVGElement, box: Box) => void} */
function setBox(rect, box) {
  for (const [name, value] of Object.entries(box)) rect.setAttribute(name, String(value));
}
