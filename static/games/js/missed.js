/** Tells the player, once, of a result that they did not watch. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { find, setText } from "./dom.js";
import { Memory } from "./memory.js";
import { announce } from "./notices.js";
import { onOutcome, verdictOn } from "./outcome.js";

/** @import { Last } from "./protocol.js" */
/** @import { Call } from "./shell.js" */
/** @import { Table } from "./table.js" */

/** @typedef {Partial<Call> & {caption?: string}} Recalled */

// A phone that wakes is handed what it slept through all at once, with no other sign of it.
const TOO_LATE = 2000;
const CLOCK_ERROR = 60_000;

export class Missed {
  #card = find(".missed");
  #table;
  #roundUrl;
  #recall;
  /** Shared by the player's tabs: when the latest result that they know of was revealed. */
  #memory;
  #watched = "";
  #considered = "";
  #isLeaving = false;

  /**
   * @param {Table} table
   * @param {(round: string) => string} roundUrl
   * @param {(last: Last) => Recalled} recall the game's own words for a settled round
   */
  constructor(table, roundUrl, recall) {
    this.#table = table;
    this.#roundUrl = roundUrl;
    this.#recall = recall;
    const player = /** @type {string} */ (table.player); // only a projector has none
    this.#memory = new Memory(table.slug, player, "localStorage");
    onOutcome(table, () => this.#noteIfWatched());
    table.watch(() => this.#consider());
    document.addEventListener("visibilitychange", () => this.#consider());
    find("button", this.#card).addEventListener("click", () => this.#dismiss());
  }

  /** The page is about to be loaded again, so what it is telling is left for the next one. */
  putOff() {
    this.#isLeaving = true;
    if (!this.#card.hidden) this.#memory.keep("seen", 0);
  }

  #noteIfWatched() {
    const { finished, offline, time } = this.#table;
    if (!finished) return;
    const isOnTime = time.now() - finished.result.reveal_at < TOO_LATE;
    // Whoever let the clock choose for them was not looking, whatever their screen showed.
    if (isOnTime && !offline && !document.hidden && !finished.you.timed_out) {
      this.#watched = finished.result.round;
    }
  }

  #consider() {
    const { last, time } = this.#table;
    if (!last || last.round === this.#considered || document.hidden || this.#isLeaving) return;
    this.#considered = last.round;
    const seen = this.#memory.recall("seen", 0);
    const isNew =
      last.reveal_at > seen || (last.reveal_at < seen && seen > time.now() + CLOCK_ERROR);
    if (isNew) this.#memory.keep("seen", last.reveal_at);
    if (isNew && last.round !== this.#watched) this.#tell(last);
    else this.#show(false);
  }

  /** @param {Last} last */
  #tell(last) {
    const { headline, detail } = last.void ? calledOff(last) : settled(last, this.#recall(last));
    setText(find("strong", this.#card), headline);
    setText(find("span", this.#card), detail);
    const link = find("a", this.#card);
    link.setAttribute("href", this.#roundUrl(last.round));
    link.title = detail;
    this.#show(true);
    announce(`${headline}. ${detail}`);
  }

  #dismiss() {
    this.#show(false);
    find(".placard a").focus({ preventScroll: true }); // or the keyboard's place would be lost
  }

  /** @param {boolean} isShown */
  #show(isShown) {
    this.#card.hidden = !isShown;
    this.#card.parentElement?.classList.toggle("telling", isShown);
  }
}

/** @type {(last: Last) => Call} */
const calledOff = ({ staked, reason }) => ({
  headline: fill(gettext("Called off: %(amount)s came back"), { amount: show(fromWire(staked)) }),
  detail: reason ?? "",
});

/** @type {(last: Last, own: Recalled) => Call} */
function settled({ net, timed_out }, { headline = verdictOn(net), detail, caption }) {
  if (timed_out) return { headline, detail: gettext("The clock played your hand") };
  return {
    headline,
    detail: [caption ?? gettext("Your last round"), detail].filter(Boolean).join(" · "),
  };
}
