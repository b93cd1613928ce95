/** The form: its lists follow the game that is chosen, and each fault shows at its field. */
import { gettext } from "../casino/js/i18n.js";
import { fromTyped } from "../casino/js/money.js";
import { find, html, setText } from "../games/js/dom.js";
import { NO_GOAL, namesFor, OF_A_SETUP, SUFFIXES, suffixesIn, written } from "./fields.js";
import { asTyped, chance, upToTwoPlaces } from "./figures.js";
import { named } from "./plan.js";
import { foldedSheet } from "./sheet.js";
import { aboutBet, letterOf, unlessCapped, waysInWords } from "./words.js";

/** @import {Bet, Fault, Fields, Offers} from "./shapes.js" */

export class PlanForm {
  /**
   * @param {HTMLFormElement} element
   * @param {Offers} offers
   */
  constructor(element, offers) {
    this.element = element;
    this.offers = offers;
    this.second = find("[data-setup='2']", element);
    this.compare = find("[data-compare]", element);
    /** @type {Map<string, number>} by suffix: what the stakes in the form are multiples of */
    this.steps = new Map();
    const ways = Object.entries(waysInWords()).map(([name, { title }]) => ({ name, title }));
    for (const suffix of SUFFIXES) {
      offer(this.control(`way${suffix}`), ways, "");
      this.choose(suffix, {});
      find(`[data-setup='${suffix}']`, element).addEventListener("change", ({ target }) => {
        if (target instanceof HTMLSelectElement) this.follow(suffix, target.name);
        this.explainWay(suffix);
      });
    }
    this.compare.addEventListener("click", () => this.addSecond());
    find("[data-remove]", element).addEventListener("click", () => {
      this.showSecond(false);
      this.compare.focus();
    });
    element.addEventListener("input", ({ target }) =>
      this.mark(/** @type {HTMLInputElement} */ (target).name, ""),
    );
    this.usual = this.read();
  }

  /** @param {string} name */
  control(name) {
    return /** @type {HTMLInputElement} */ (this.element.elements.namedItem(name));
  }

  /** @returns {Fields} */
  read() {
    const names = namesFor(this.second.hidden ? [""] : SUFFIXES);
    return Object.fromEntries(names.map((name) => [name, this.control(name).value]));
  }

  /** @param {Fields} fields those that are missing take their usual values */
  write(fields) {
    const suffixes = suffixesIn(fields);
    this.showSecond(suffixes.length > 1);
    for (const name of namesFor(suffixes)) {
      const text = fields[name] ?? this.usual[name.replace(/2$/, "")];
      this.control(name).value = text === NO_GOAL ? "" : asTyped(text);
    }
    for (const suffix of suffixes) {
      this.control(`way${suffix}`).value ||= this.usual.way;
      this.choose(suffix, fields);
      this.explainWay(suffix);
    }
  }

  /** @param {string} suffix */
  explainWay(suffix) {
    const [way, stake, max] = ["way", "stake", "max"].map((at) => this.control(at + suffix).value);
    const warning = unlessCapped(way, fromTyped(stake) ?? 0, fromTyped(max) ?? Infinity);
    setText(find(`#way${suffix}-help`, this.element), `${waysInWords()[way].rule} ${warning}`);
  }

  /** @param {Fault[]} faults */
  showFaults(faults) {
    for (const name of namesFor(SUFFIXES)) {
      this.mark(name, faults.find((fault) => fault.name === name)?.message ?? "");
    }
  }

  /** @param {string} name */
  leadTo(name) {
    this.control(name).focus({ preventScroll: true });
    this.control(name).scrollIntoView({ block: "center" }); // with its label and its fault
  }

  /** @param {string} name */
  labelOf(name) {
    const label = this.control(name).labels?.[0].textContent ?? name;
    const isOfASetup = OF_A_SETUP.includes(name.replace(/2$/, ""));
    const letter = letterOf(Number(name.endsWith("2")));
    return isOfASetup && !this.second.hidden ? `${label} (${letter})` : label;
  }

  /**
   * @param {string} name
   * @param {string} message
   */
  mark(name, message) {
    this.control(name).setAttribute("aria-invalid", String(Boolean(message)));
    setText(find(`#${name}-fault`, this.element), message);
  }

  /** @param {boolean} isShown */
  showSecond(isShown) {
    this.second.hidden = !isShown;
    this.compare.hidden = isShown;
    this.element.classList.toggle("has-two", isShown);
  }

  /** It starts as a copy, since a good experiment changes one thing. */
  addSecond() {
    const fields = this.read();
    for (const name of OF_A_SETUP) fields[`${name}2`] = fields[name];
    this.write(fields);
    this.control("game2").focus();
  }

  /**
   * Fill the lists, with the wanted game, rules and bet where there are such.
   * @param {string} suffix
   * @param {Fields} wanted
   */
  choose(suffix, wanted) {
    /** @type {<T extends {name: string, title: string}>(name: string, choices: T[]) => T} */
    const pick = (name, choices) => {
      const control = this.control(name + suffix);
      return offer(control, choices, wanted[name + suffix] ?? control.dataset.usual ?? "");
    };
    const rules = pick("rules", pick("game", this.offers.games).rules);
    const bet = pick("bet", rules.bets);
    find(`[data-setup='${suffix}'] [data-about]`, this.element).replaceChildren(
      html("p", {}, `${aboutBet(bet)} ${rules.note}`),
      resultsOf(bet),
    );
    this.steps.set(suffix, rules.step);
    return rules;
  }

  /**
   * @param {string} suffix
   * @param {string} changed
   */
  follow(suffix, changed) {
    const [fields, step] = [this.read(), this.steps.get(suffix)];
    if (changed === `game${suffix}`) {
      delete fields[`rules${suffix}`];
      delete fields[`bet${suffix}`];
    }
    const rules = this.choose(suffix, fields);
    for (const name of ["rules", "bet"]) this.mark(name + suffix, "");
    if (rules.step === step) return;
    // A machine has a price of its own, and the stakes that were there would all be refused.
    const stake = rules.min === rules.max ? written(rules.min) : this.usual.stake;
    const amounts = { stake, min: written(rules.min), max: written(rules.max) };
    for (const [name, text] of Object.entries(amounts)) {
      this.control(name + suffix).value = asTyped(text);
      this.mark(name + suffix, "");
    }
  }
}

/**
 * @template {{name: string, title: string}} T
 * @param {HTMLInputElement} list
 * @param {T[]} choices
 * @param {string} wanted
 */
function offer(list, choices, wanted) {
  const chosen = named(wanted, choices) ?? choices[0];
  const listed = JSON.stringify(choices.map(({ name, title }) => [name, title]));
  // Options that are made again under an open list would close it.
  if (list.dataset.listed !== listed) {
    list.replaceChildren(
      ...choices.map(({ name, title }) => html("option", { value: name }, title)),
    );
  }
  list.dataset.listed = listed;
  list.value = chosen.name;
  return chosen;
}

/** @type {(bet: Bet) => HTMLElement} */
function resultsOf({ results }) {
  const title = gettext("What one bet can do");
  const rows = results.map(({ gain, per, chance: likelihood }) => [
    (gain > 0 ? "+" : "") + upToTwoPlaces(gain / per),
    chance(likelihood),
  ]);
  return foldedSheet(title, title, { head: [gettext("Gain on a chip"), gettext("Chance")], rows });
}
