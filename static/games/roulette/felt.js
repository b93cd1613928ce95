/**
 * Betting by hand on the layout and the racetrack: first what a touch would cover, then the bet.
 */
import { gettext } from "../../casino/js/i18n.js";
import { show } from "../../casino/js/money.js";
import { totalOf } from "../js/betting.js";
import { find, html } from "../js/dom.js";
import { setMeaning } from "../js/guard.js";
import { notify } from "../js/notices.js";
import { announceAcceptedBets, placeBet } from "../spots/bets.js";
import { Layout } from "./layout.js";
import { spotName } from "./names.js";
import { callOffer, neighboursOffer, pocketsOf, spotOffer, stakesOf } from "./offers.js";
import { watchPointing } from "./pointing.js";
import { mountRacetrack } from "./racetrack.js";

/** @import { Table } from "../js/table.js" */
/** @import { Tray } from "../js/tray.js" */
/** @import { Offer } from "./offers.js" */

export class Felt {
  #element = find(".felt");
  #callout = find(".callout");
  #switch = document.querySelector("[data-racetrack-switch]");
  /** @type {SVGElement | null} */
  #aimedAt = null;
  #table;
  #tray;
  #layout;

  /**
   * @param {Table} table
   * @param {Tray} tray
   */
  constructor(table, tray) {
    this.#table = table;
    this.#tray = tray;
    this.#layout = new Layout(table);
    this.#takeBetsOn(this.#layout.element);
    if (this.#switch) this.#takeBetsOn(mountRacetrack());
    this.#switch?.addEventListener("click", () =>
      this.#showRacetrack(!this.#element.matches(".on-racetrack")),
    );
    table.watch(() => table.phase === "betting" || this.#aim(null));
    announceAcceptedBets(table, spotName);
  }

  /** @param {SVGSVGElement} drawing */
  #takeBetsOn(drawing) {
    const frame = /** @type {HTMLElement} */ (drawing.parentElement);
    this.#table.watch(() => setMeaning(frame, this.#table.state.round, this.#table.phase));
    watchPointing(drawing, {
      onAim: (target) => this.#aim(this.#table.phase === "betting" ? target : null),
      onPick: (target) => this.#bet(offerAt(target)),
    });
  }

  /** @param {Offer} offer */
  #bet(offer) {
    if (this.#table.phase !== "betting")
      return notify(gettext("No bets are being taken just now."));
    placeBet(this.#table, stakesOf(offer, this.#tray.chip));
    this.#showRacetrack(false);
  }

  /** @param {SVGElement | null} target */
  #aim(target) {
    if (target === this.#aimedAt) return;
    this.#aimedAt = target;
    this.#callout.hidden = !target;
    if (target) return this.#preview(target, offerAt(target));
    this.#light([]);
    this.#layout.foreshadow([]);
  }

  /**
   * @param {SVGElement} target
   * @param {Offer} offer
   */
  #preview(target, offer) {
    const stakes = stakesOf(offer, this.#tray.chip);
    const terms = `${show(totalOf(stakes))} · ${offer.terms}`;
    const { y, height } = target.getBoundingClientRect();
    this.#light([...Object.keys(offer.chips), ...pocketsOf(offer), target.dataset.call]);
    this.#layout.foreshadow(stakes);
    this.#callout.replaceChildren(html("strong", {}, offer.name), html("span", {}, terms));
    this.#callout.style.setProperty("--target-y", `${y + height / 2}px`);
  }

  /** @param {(string | undefined)[]} names of pockets, outside spots and calls */
  #light(names) {
    for (const cell of /** @type {NodeListOf<SVGElement>} */ (
      this.#element.querySelectorAll(".cell")
    )) {
      const { pocket, outside, call } = cell.dataset;
      cell.classList.toggle("lit", names.includes(pocket ?? outside ?? call));
    }
  }

  /**
   * A small screen has room for only one of the two.
   * @param {boolean} shown
   */
  #showRacetrack(shown) {
    this.#element.classList.toggle("on-racetrack", shown);
    this.#switch?.setAttribute("aria-pressed", String(shown));
  }
}

/** @type {(target: SVGElement) => Offer} */
function offerAt({ dataset: { twin, spot = twin, call, pocket = "" } }) {
  if (spot) return spotOffer(spot);
  if (call) return callOffer(call);
  /** @type {HTMLSelectElement} */
  const reach = find("[data-neighbours]");
  return neighboursOffer(pocket, Number(reach.value));
}
