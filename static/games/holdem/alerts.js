/** The sounds of a hand, and all that calls the player to their turn. */
import { closeDialog } from "../../casino/js/dialogs.js";
import { fill, gettext } from "../../casino/js/i18n.js";
import { show } from "../../casino/js/money.js";
import { find } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { callToTable } from "../js/play-area.js";
import { play } from "../js/sounds.js";
import { followAccount } from "./news.js";

/** @import { Table } from "../js/table.js" */
/** @import { Scene } from "./shapes.js" */

const BUZZ = [120, 80, 120];
const IN_THE_WAY = "dialog.inviting, dialog.buying, dialog.seed";

/** @type {(table: Table) => (scene: Scene, isYourTurn: boolean) => void} */
export function mountAlerts(table) {
  const vibrate = mountVibration(table);
  const { title } = document;
  let called = "";
  let wasWaiting = false;
  const accompany = followAccount(table, ({ type, action }) => {
    if (["dealt", "board", "shown"].includes(type)) play("card");
    else if (action === "check") play("tick");
    else if (action !== "fold") play("chips");
  });
  return (scene, isYourTurn) => {
    accompany(scene);
    if (scene.you && wasWaiting) closeDialog(find("dialog.inviting")); // the friend has come
    wasWaiting = table.phase === "waiting" || (wasWaiting && !scene.you && !scene.isDealt);
    const wanted = isYourTurn ? `${gettext("Your turn")} · ${title}` : title;
    if (document.title !== wanted) document.title = wanted;
    const turn = `${table.state.round} ${scene.asked?.turn}`;
    if (!isYourTurn || turn === called) return;
    called = turn;
    for (const dialog of document.querySelectorAll(IN_THE_WAY)) {
      closeDialog(/** @type {HTMLDialogElement} */ (dialog));
    }
    callToTable();
    // Only where the keyboard had lost its place, as when the buttons went at the last fold.
    if (document.activeElement === document.body) find(".choices").focus({ preventScroll: true });
    play("turn");
    vibrate();
    const cost = scene.asked?.call;
    if (cost) announce(fill(gettext("It costs %(cost)s to call."), { cost: show(cost) }));
  };
}

/** @type {(table: Table) => () => void} */
function mountVibration({ preferences }) {
  /** @type {HTMLInputElement} */
  const wanted = find("[data-vibrate]");
  const vibrate = () => wanted.checked && navigator.vibrate?.(BUZZ);
  find(".vibrating").hidden = !("vibrate" in navigator);
  wanted.checked = preferences.recall("vibration", false);
  wanted.addEventListener("change", () => {
    preferences.keep("vibration", wanted.checked);
    vibrate();
  });
  return vibrate;
}
