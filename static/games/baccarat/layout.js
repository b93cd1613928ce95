/** The rule set for which the page was drawn. */
import { find } from "../js/dom.js";

/** @type {import("./names.js").Layout} */
export const layout = JSON.parse(find("#layout").textContent ?? "");
