/** Dice for scripts, as _dice.html is for templates. They need die.css. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { html } from "../js/dom.js";

/**
 * One die, which says nothing to a screen reader. Set its `data-face` to turn it.
 * @type {(face: number | string) => HTMLElement}
 */
export const drawDie = (face) => html("span", { class: "die", "data-face": face });

/** @type {(dice: (number | string)[]) => string} */
export const diceName = ([first, second]) =>
  fill(gettext("%(first)s and %(second)s"), { first, second });

/** @type {(dice: (number | string)[]) => HTMLElement} */
export const drawDice = (dice) =>
  html("span", { class: "dice", role: "img", "aria-label": diceName(dice) }, ...dice.map(drawDie));
