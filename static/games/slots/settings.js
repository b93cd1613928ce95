/** The settings for which the server drew this page. */
import { fromWire } from "../../casino/js/money.js";
import { find } from "../js/dom.js";

/** @import { Message } from "../js/protocol.js" */

const written = JSON.parse(find("#settings").textContent ?? "");

/** @type {number} */
export const cells = written.cells;
export const price = fromWire(written.price);

/** @type {(settings: Record<string, any>) => string} */
const whatShows = ({ cells, price, mode, limit, prizes }) =>
  JSON.stringify([cells, price, mode, limit, prizes.map((p) => [p.combination, p.amount])]);

/**
 * A round that has been played keeps its old settings until the next one opens, so it always fits.
 * @type {(round: Message) => boolean}
 */
export const fits = ({ settings, result }) =>
  Boolean(result) || whatShows(settings) === whatShows(written);
