/** The rail's buttons, each of which keeps its place and changes its words. */
import { setFitted } from "../../casino/js/fitting.js";
import { show } from "../../casino/js/money.js";
import { find } from "../js/dom.js";
import { allow, isSteady, setMeaning } from "../js/guard.js";

/** @import { Table } from "../js/table.js" */

/**
 * @typedef {object} Face
 * @property {string} words
 * @property {number | null} [amount]
 * @property {(() => void) | null} press none if it is not on offer
 * @property {unknown} [meaning] what else must stay the same for a tap to be meant
 * @property {boolean} [isPressed] for a choice that can be taken back
 * @property {boolean} [isBusy]
 * @property {boolean} [isMain]
 */

/** @type {(name: string) => (face: Face | null) => void} null takes the button away */
export function mountButton(name) {
  const button = find(`[data-do="${name}"]`);
  /** @type {Face | null} */
  let shown = null;
  // Keys wait too, and do not repeat: the same button may have just become a call for everything.
  button.addEventListener("click", () => isSteady(button) && shown?.press?.());
  button.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  return (face) => {
    shown = face;
    if (button.hidden !== !face) button.hidden = !face;
    if (!face) return;
    const { words, amount, press, meaning = [words, amount], isPressed, isBusy, isMain } = face;
    setFitted(find("span", button), words);
    setFitted(find("b", button), amount ? show(amount) : "");
    button.classList.toggle("primary", Boolean(isMain));
    button.setAttribute("aria-busy", String(Boolean(isBusy)));
    if (isPressed === undefined) button.removeAttribute("aria-pressed");
    else button.setAttribute("aria-pressed", String(isPressed));
    setMeaning(button, meaning, Boolean(press));
    allow(button, Boolean(press));
  };
}

/**
 * The player's command of one of these types that the page does not show yet.
 * @type {(table: Table, ...types: string[]) => import("../js/protocol.js").Command | undefined}
 */
export const onItsWay = ({ unshown }, ...types) =>
  unshown.find(({ command }) => types.includes(command.type))?.command;
