/** Each card as it is shown, and a chime when the player must choose. */
import { whenChanged } from "../js/dom.js";
import { play } from "../js/sounds.js";

/** @import { Table } from "../js/table.js" */
/** @import { Scene } from "./shapes.js" */

/** @type {(table: Table) => (scene: Scene) => void} */
export function mountDealSounds(table) {
  const deal = whenChanged((/** @type {number} */ cards) => cards > 0 && play("card"));
  const ask = whenChanged((/** @type {number | undefined} */ turn) => turn >= 0 && play("turn"));
  return ({ account, asked }) => {
    deal(account.filter((entry) => "card" in entry).length);
    ask(asked.find(({ seat }) => seat === table.state.you.seat)?.turn);
  };
}
