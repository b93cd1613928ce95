/** Says that the player's stack has gone back into their chips, and why, until they have seen it. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { find, setText } from "../js/dom.js";
import { Memory } from "../js/memory.js";

/** @import { Table } from "../js/table.js" */
/** @import { Scene } from "./shapes.js" */

/** @type {Record<string, string>} */
const CAUSES = {
  left: gettext("You have left the table."),
  idle: gettext("Your seat was freed after ten minutes without play."),
  closing: gettext("The table has closed."),
};

/** @type {(table: Table) => (scene: Scene) => void} */
export function mountHomecoming(table) {
  const card = find(".homecoming");
  const memory = new Memory(table.slug, String(table.player), "localStorage");
  let words = "";
  table.on("unseated", (unseated) => {
    memory.keep("unseated", "");
    words = inWords(unseated);
  });
  table.on("snapshot", ({ you }) => {
    if (you.seated) memory.keep("unseated", "");
    words = you.unseated ? inWords(you.unseated) : "";
    if (words === memory.recall("unseated", "")) words = "";
  });
  find("button", card).addEventListener("click", () => {
    memory.keep("unseated", words);
    words = "";
    table.refresh();
  });
  return ({ yourSeat }) => {
    const shown = yourSeat ? "" : words;
    if (card.hidden !== !shown) card.hidden = !shown;
    setText(find("p", card), shown);
  };
}

/** @type {(unseated: Record<string, string>) => string} */
function inWords({ amount, cause }) {
  const stack = fromWire(amount);
  const back = fill(gettext("Your stack of %(stack)s is back in your chips."), {
    stack: show(stack),
  });
  return stack ? `${CAUSES[cause]} ${back}` : CAUSES[cause];
}
