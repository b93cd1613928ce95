/** The chips that a player picks from, fitted to the table's limits. */
import { fromWire, show } from "../../casino/js/money.js";
import { chipIcon, DENOMINATIONS, drawChip } from "./chips.js";
import { find, html, whenChanged } from "./dom.js";

/** @import { Table } from "./table.js" */

const MOST_CHIPS = 6;
const USUAL_CHIP = 100;

/**
 * The smallest stake, then the usual chips above it.
 * @type {(min: number, max: number) => number[]}
 */
const chipsBetween = (min, max) =>
  [min, ...DENOMINATIONS.filter((value) => value > min && value <= max)].slice(0, MOST_CHIPS);

export class Tray {
  /** The value of the chip in hand, in hundredths. */
  chip;
  #table;
  #element = find(".tray");

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.chip = table.memory.recall("chip", USUAL_CHIP);
    const fit = whenChanged((/** @type {number[]} */ values) => this.#fill(values));
    table.watch(() => {
      const { settings } = table.state;
      if (settings) fit(chipsBetween(fromWire(settings.min_stake), fromWire(settings.max_stake)));
      this.#dimTheUnaffordable();
    });
  }

  /** @param {number[]} values */
  #fill(values) {
    if (!values.includes(this.chip)) this.chip = values[0];
    this.#element.replaceChildren(...values.map((value) => this.#choice(value)));
  }

  /** @param {number} value */
  #choice(value) {
    const radio = html("input", { type: "radio", name: "chip", value, "aria-label": show(value) });
    radio.toggleAttribute("checked", value === this.chip);
    radio.addEventListener("change", () => {
      this.chip = value;
      this.#table.memory.keep("chip", value);
    });
    return html("label", {}, radio, chipIcon(drawChip(value)));
  }

  #dimTheUnaffordable() {
    for (const radio of this.#element.querySelectorAll("input")) {
      radio.classList.toggle("unaffordable", Number(radio.value) > (this.#table.chips ?? 0));
    }
  }
}
