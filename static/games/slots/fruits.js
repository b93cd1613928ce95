/** The fruits, as pictures and as words. */
import { gettext } from "../../casino/js/i18n.js";
import { html } from "../js/dom.js";

/** @type {Record<string, string>} */
const NAMES = {
  strawberry: gettext("strawberry"),
  watermelon: gettext("watermelon"),
  banana: gettext("banana"),
  peach: gettext("peach"),
  pear: gettext("pear"),
};

export const FRUITS = Object.keys(NAMES);
/** A row of this many is drawn smaller. _fruits.html has the same figure. */
export const LONG_ROW = 6;

/** @type {(fruits: string[]) => string} */
export const inWords = (fruits) => fruits.map((fruit) => NAMES[fruit]).join(", ");

/** @type {(fruit: string) => HTMLElement} */
export const drawFruit = (fruit) =>
  html("img", {
    src: new URL(`fruits/${fruit}.svg`, import.meta.url).href,
    alt: NAMES[fruit],
    draggable: "false",
  });

/** @type {(fruits: string[]) => HTMLElement} */
export const drawFruits = (fruits) =>
  html(
    "span",
    { class: fruits.length < LONG_ROW ? "fruits" : "fruits long" },
    ...fruits.map(drawFruit),
  );
