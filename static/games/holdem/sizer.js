/** Choosing an amount, for a raise or for a stack: by slider, by typing, or by a preset. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromTyped, show } from "../../casino/js/money.js";
import { find, html, setText } from "../js/dom.js";
import { allow } from "../js/guard.js";
import { stopsOf } from "./amounts.js";

/** @import { Span } from "./shapes.js" */

/**
 * @typedef {object} Offer
 * @property {string} topic a new one starts again from `usual`
 * @property {Span} span
 * @property {number} usual
 * @property {number} unit what the slider rounds to
 * @property {Record<string, number>} presets by the value of each one's button
 */

const hasScreenKeyboard = matchMedia("(pointer: coarse)");

export class Sizer {
  #form;
  /** @type {HTMLInputElement} */
  #slider;
  /** @type {HTMLInputElement} */
  #field;
  /** @type {Offer | null} */
  #offer = null;
  /** @type {number[]} */
  #stops = [];
  #isChosen = false;
  #advice = html("p", { class: "toast" });

  /**
   * @param {HTMLElement} form
   * @param {() => void} onChange
   * @param {() => void} onEnter
   */
  constructor(form, onChange, onEnter) {
    this.#form = form;
    this.#slider = find("[type=range]", form);
    this.#field = find("[inputmode]", form);
    const choose = (/** @type {number | undefined} */ amount) => {
      this.#isChosen = true;
      if (amount !== undefined) this.#field.value = show(amount);
      onChange();
    };
    this.#slider.addEventListener("input", () => choose(this.#stops[Number(this.#slider.value)]));
    this.#field.addEventListener("input", () => choose(undefined));
    for (const preset of form.querySelectorAll("button")) {
      preset.addEventListener("click", () => choose(this.#offer?.presets[preset.value]));
    }
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      onEnter();
    });
    this.#makeWayForTheKeyboard();
  }

  /** Null unless what stands in the field is allowed. */
  get amount() {
    return this.#fault ? null : fromTyped(this.#field.value);
  }

  /** The amount; or null, and the player is told what is wrong with it. */
  take() {
    if (this.#fault) this.#advise(this.#fault, "error");
    else this.#field.blur();
    return this.amount;
  }

  /** @param {Offer | null} offer */
  draw(offer) {
    if (offer?.topic !== this.#offer?.topic) this.#isChosen = false;
    this.#offer = offer;
    if (!offer) this.#field.blur();
    this.#form.hidden = !offer;
    this.#advise(offer && this.#isChosen ? this.#fault : "");
    if (!offer) return;
    const { span, usual, unit, presets } = offer;
    if (!this.#isChosen && this.#field.value !== show(usual)) this.#field.value = show(usual);
    const typed = fromTyped(this.#field.value) ?? span.least;
    this.#stops = stopsOf(span, unit);
    this.#slider.max = String(this.#stops.length - 1);
    this.#slider.value = String(this.#stops.filter((stop) => stop < typed).length);
    this.#slider.setAttribute("aria-valuetext", show(typed));
    this.#field.setAttribute("aria-invalid", String(Boolean(this.#fault)));
    this.#field.style.setProperty("--length", String(this.#field.value.length));
    for (const preset of this.#form.querySelectorAll("button")) {
      const amount = presets[preset.value];
      allow(preset, amount >= span.least && amount <= span.most);
      preset.setAttribute("aria-pressed", String(amount === this.amount));
    }
  }

  /** It stays for as long as the amount is wrong, and no longer. */
  #advise(/** @type {string} */ words, tone = "plain") {
    const isNews = words !== this.#advice.textContent || tone === "error";
    setText(this.#advice, words);
    if (!words) this.#advice.remove();
    else if (isNews || !find(".toasts").firstChild) {
      this.#advice.className = `toast ${tone}`;
      find(".toasts").replaceChildren(this.#advice);
    }
  }

  get #fault() {
    const typed = fromTyped(this.#field.value);
    const { least, most } = this.#offer?.span ?? { least: 1, most: 0 };
    if (typed !== null && typed >= least && typed <= most) return "";
    const words = gettext("Type an amount from %(least)s to %(most)s.");
    return fill(words, { least: show(least), most: show(most) });
  }

  /** A phone's keyboard would cover the rail, so the rail goes to the top while it is up. */
  #makeWayForTheKeyboard() {
    const { classList } = find(".table");
    this.#field.addEventListener("focus", () => {
      classList.toggle("typing", hasScreenKeyboard.matches);
      this.#field.select();
    });
    this.#field.addEventListener("blur", () => classList.remove("typing"));
    // Or the rail would go back between the press of a button and its click.
    find(".rail").addEventListener("mousedown", (event) => {
      const isOnButton = /** @type {Element} */ (event.target).closest("button");
      if (isOnButton && classList.contains("typing")) event.preventDefault();
    });
  }
}
