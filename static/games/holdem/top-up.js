/** Bringing the stack up to an amount: at once, or when the player's hand is over. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { show, toWire } from "../../casino/js/money.js";
import { notify } from "../js/notices.js";
import { stackSpan } from "./amounts.js";

/** @import { Table } from "../js/table.js" */
/** @import { Scene } from "./shapes.js" */

/** In these the player may already be in the next hand, which the page has yet to hear. */
const BEFORE_A_DEAL = ["betting", "voided"];

export class TopUp {
  #table;
  /** @type {number | null} the stack that the player has asked for, until it can be sent */
  wanted;
  /** @type {{target: number, round: string | null} | null} */
  #lastTry = null;
  /** @type {string | null | undefined} a round that had already given way to the next */
  #tooLateIn;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.wanted = table.memory.recall("top-up", null);
    table.on("refused", ({ error }, { type }) => {
      if (type !== "insert") return;
      if (error === "outside_limits") table.sync(); // a waiting table's limits change unannounced
      if (error !== "illegal_action" || !this.#lastTry) return;
      this.#tooLateIn = this.#lastTry.round;
      this.#want(this.#lastTry.target);
    });
  }

  /** @type {(target: number, scene: Scene) => void} */
  ask(target, scene) {
    if (isInAHand(scene)) {
      this.#want(target);
      const words = gettext("Your stack will be topped up to %(amount)s when this hand is over.");
      notify(fill(words, { amount: show(target) }));
      this.#table.refresh();
    } else this.#send(target, scene);
  }

  cancel() {
    this.#want(null);
    this.#table.refresh();
  }

  /** Not before the result is shown, or the chips that it takes would give that away. */
  sendIfDue(/** @type {Scene} */ scene) {
    const { state, offline, phase } = this.#table;
    const target = this.wanted;
    if (target === null || !state.settings || offline) return;
    if (!scene.yourSeat || scene.yourSeat.leaving || state.closing || state.last_orders) {
      this.#want(null);
    } else if (
      !isInAHand(scene) &&
      !BEFORE_A_DEAL.includes(phase) &&
      state.round !== this.#tooLateIn
    ) {
      this.#want(null);
      this.#send(target, scene);
    }
  }

  /** @type {(target: number, scene: Scene) => void} */
  #send(target, { yourSeat }) {
    const { state, chips } = this.#table;
    const stack = yourSeat?.stack ?? 0;
    const span = state.settings && stackSpan(state.settings, stack, chips ?? 0);
    if (stack >= target) {
      notify(
        fill(gettext("No top-up was needed: your stack is %(stack)s."), { stack: show(stack) }),
      );
    } else if (span) {
      this.#lastTry = { target, round: state.round };
      this.#table.send({ type: "insert", amount: toWire(Math.min(target, span.most) - stack) });
    } else notify(gettext("You have too few chips for that top-up."), "error");
  }

  /** @param {number | null} target */
  #want(target) {
    this.wanted = target;
    this.#table.memory.keep("top-up", target);
  }
}

/**
 * Folded or not, until its result has been shown.
 * @type {(scene: Scene) => boolean}
 */
export const isInAHand = ({ you, isOver }) => Boolean(you) && !isOver;
