/** The chips on the layout. */
import { fromWire } from "../../casino/js/money.js";
import { betsAsSent } from "../js/betting.js";
import { CHIP_RADIUS, drawChip, drawPlayerChip } from "../js/chips.js";
import { svg } from "../js/dom.js";
import { stakesBySpot } from "./bets.js";
import { placeAside, placeOf } from "./places.js";
import { covers } from "./rules.js";

/** @import { Table } from "../js/table.js" */
/** @import { Frame } from "./frames.js" */
/** @import { Place } from "./places.js" */

/**
 * @typedef {object} Stack what lies on one spot
 * @property {number} yours
 * @property {boolean} pending whether some of yours awaits an answer
 * @property {(string | null)[]} others nicknames; null for those whom the server does not name
 * @property {boolean} lost
 *
 * @typedef {Record<string, string>} Spots
 * @typedef {{spots?: Spots, players?: {player: string, spots: Spots}[]}} View
 */

const OTHERS_SHOWN = 4;
const OTHERS_SCALE = 0.62;

/** @type {(table: Table) => Map<string, Stack>} */
export function stacksOn(table) {
  const { view, you } = table.state;
  const bets = betsAsSent(table);
  const yours = stakesBySpot(bets);
  const counted = stakesBySpot(
    you.bets.map(({ spot, stake }) => ({ spot, stake: fromWire(stake) })),
  );
  const pocket = table.result?.pocket;
  /** @type {(spot: string) => Stack} */
  const stackOn = (spot) => ({
    yours: yours.get(spot) ?? 0,
    pending: bets.some((bet) => bet.spot === spot && bet.pending),
    others: othersOn(spot, view, table.player, counted.get(spot) ?? 0),
    lost: pocket !== undefined && !covers(spot, pocket),
  });
  const spots = new Set([...Object.keys(view.spots ?? {}), ...yours.keys()]);
  return new Map([...spots].map((spot) => [spot, stackOn(spot)]));
}

/** @type {(spot: string, view: View, you: string, yourStake: number) => Stack["others"]} */
function othersOn(spot, { spots = {}, players = [] }, you, yourStake) {
  const named = players.filter((entry) => spot in entry.spots);
  const namedStake = named.reduce((sum, entry) => sum + fromWire(entry.spots[spot]), 0);
  const yoursUnnamed = players.some(({ player }) => player === you) ? 0 : yourStake;
  const others = named.map(({ player }) => player).filter((player) => player !== you);
  const more =
    others.length > OTHERS_SHOWN || fromWire(spots[spot] ?? "0.00") > namedStake + yoursUnnamed;
  return more ? [...others.slice(0, OTHERS_SHOWN - 1), null] : others;
}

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
