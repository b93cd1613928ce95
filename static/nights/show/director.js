/** Puts one scene after another on the wall. */
import { find } from "../../games/js/dom.js";
import { turnPages } from "./fitting.js";
import { SECONDS_OF } from "./running-order.js";

/** @import { Felts } from "./felts.js" */

const PAGE_TIME = 6000;
const IDLE_FELT_SECONDS = 8;

/** @param {string} name */
export const sceneCalled = (name) => find(`[data-scene="${name}"]`);

export class Director {
  scene = "";
  #felts;
  #turn = 0;
  // By `performance.now`, which no change of the machine's clock can upset.
  #since = 0;
  #pageSince = 0;
  #isWaiting = false;

  /** @param {Felts} felts */
  constructor(felts) {
    this.#felts = felts;
  }

  /** @param {string[]} order the scenes that now take turns */
  async direct(order) {
    const now = performance.now();
    const mayLeave = this.scene !== "felt" || this.#felts.mayLeave(now);
    const isInOrder = order.includes(this.scene);
    if (this.scene && now - this.#pageSince >= PAGE_TIME) {
      this.#pageSince = now;
      turnPages(sceneCalled(this.scene));
    }
    if (this.#isWaiting || !mayLeave || (isInOrder && now - this.#since < this.#length)) return;

    if (!isInOrder) this.#turn = this.scene === "draw" ? Math.max(0, order.indexOf("winners")) : 0;
    else if (order[this.#turn] === this.scene) this.#turn = (this.#turn + 1) % order.length;
    else this.#turn = (order.indexOf(this.scene) + 1) % order.length;

    if (order[this.#turn] === "felt") {
      this.#isWaiting = true;
      if (!(await this.#felts.bringOn())) this.#turn = (this.#turn + 1) % order.length;
      this.#isWaiting = false;
    }
    this.#cutTo(order[this.#turn]);
  }

  get #length() {
    const isIdle = this.scene === "felt" && !this.#felts.isInPlay;
    return 1000 * (isIdle ? IDLE_FELT_SECONDS : SECONDS_OF[this.scene]);
  }

  /** @param {string} scene */
  #cutTo(scene) {
    this.#since = performance.now();
    if (scene === this.scene) return;
    if (this.scene === "felt") this.#felts.takeOff();
    if (this.scene) sceneCalled(this.scene).classList.remove("on");
    sceneCalled(scene).classList.add("on");
    find(".show").dataset.on = this.scene = scene;
    this.#pageSince = this.#since;
  }
}
