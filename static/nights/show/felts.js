/** The night's tables, one at a time: each is its game's own projector page, in a frame. */

import { gettext } from "../../casino/js/i18n.js";
import { html } from "../../games/js/dom.js";

/** @import { Felt } from "./shapes.js" */

const PATIENCE = 8000;
const LOOK_EVERY = 100;
const FADING = 1000;
const TIME_TO_SEE_A_RESULT = 3000;
/** For so long after a result, the next round's first bets do not hold the show. */
const TIME_TO_SLIP_AWAY = 6000;
/** At a table whose rounds leave no such pause, the show goes after this many results. */
const MOST_RESULTS = 8;
const UNHEARD = ["connecting", "offline"];
/** Any other phase is a ball that runs, or cards that are being played. */
const AT_REST = ["betting", "settled", "closed", "voided", "waiting"];

export class Felts {
  /** @type {Felt[]} those that may be shown now */
  choice = [];
  #stage;
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  /** @type {string[]} the slugs that have had a turn, the latest last */
  #shown = [];
  #doing = "resting";
  /** @type {number | null} */
  #lostAt = null;
  #results = 0;
  #resultAt = Number.NEGATIVE_INFINITY;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  get isInPlay() {
    const slug = this.#shown[this.#shown.length - 1];
    return this.choice.some((felt) => felt.slug === slug && felt.in_play);
  }

  /** Load the table whose turn it is, out of sight, and say whether it came. */
  async bringOn() {
    const busy = this.choice.filter(({ in_play }) => in_play);
    const [slug] = (busy.length ? busy : this.choice)
      .map((felt) => felt.slug)
      .sort((one, other) => this.#shown.indexOf(one) - this.#shown.indexOf(other));
    if (!slug) return false;
    this.#shown = [...this.#shown.filter((each) => each !== slug), slug];
    const frame = html("iframe", {
      src: `tables/${slug}/`,
      title: gettext("A table, live"),
      tabindex: -1,
    });
    this.#frame = /** @type {HTMLIFrameElement} */ (this.#stage.appendChild(frame));
    this.#doing = "resting";
    this.#results = 0;
    this.#lostAt = null;
    for (let waited = 0; waited < PATIENCE; waited += LOOK_EVERY) {
      if (!UNHEARD.includes(this.#phase)) return true;
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
    }
    this.takeOff();
    return false;
  }

  takeOff() {
    const frame = this.#frame;
    this.#frame = null;
    setTimeout(() => frame?.remove(), FADING);
  }

  /**
   * Never with bets down or a round in play, nor before its result has been seen. It follows the
   * table only while it is asked, several times a second.
   * @param {number} now
   */
  mayLeave(now) {
    if (UNHEARD.includes(this.#phase)) {
      this.#lostAt ??= now;
      return now - this.#lostAt > PATIENCE;
    }
    this.#lostAt = null;
    const before = this.#doing;
    const hasBets = Boolean(this.#frame?.contentDocument?.querySelector(".countdown.running"));
    if (!AT_REST.includes(this.#phase)) this.#doing = "playing";
    else this.#doing = this.#phase === "betting" && hasBets ? "betting" : "resting";
    const hasEnded = before === "playing" || (before === "betting" && this.#doing === "resting");
    if (this.#doing === "playing") return false;
    if (hasEnded) {
      this.#resultAt = now;
      this.#results++;
    }
    const seenFor = now - this.#resultAt;
    if (seenFor < TIME_TO_SEE_A_RESULT) return this.#results > MOST_RESULTS;
    return this.#doing === "resting" || seenFor < TIME_TO_SLIP_AWAY;
  }

  /** A frame that failed, or went dark, has none. */
  get #phase() {
    const page = this.#frame?.contentDocument?.querySelector(".projector");
    return page?.getAttribute("data-phase") ?? "connecting";
  }
}
