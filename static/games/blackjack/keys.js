/** A letter presses the button that names it in `aria-keyshortcuts`, if that button is on offer. */
import { find } from "../js/dom.js";
import { Memory } from "../js/memory.js";

const TYPING_PLACES = "dialog, textarea, input:not([type=radio], [type=checkbox])";

/** @param {string} player */
export function mountKeys(player) {
  // They can be switched off, since dictation software would set them off by accident.
  const memory = new Memory("keys", player, "localStorage");
  /** @type {HTMLInputElement} */
  const wanted = find("[data-keys]");
  wanted.checked = memory.recall("wanted", true);
  wanted.addEventListener("change", () => memory.keep("wanted", wanted.checked));

  document.addEventListener("keydown", (event) => {
    const { key, repeat, ctrlKey, metaKey, altKey } = event;
    const isTyping = document.activeElement?.closest(TYPING_PLACES);
    if (!wanted.checked || repeat || ctrlKey || metaKey || altKey || isTyping) return;
    /** @type {NodeListOf<HTMLButtonElement>} */
    const buttons = document.querySelectorAll("button[aria-keyshortcuts]:enabled");
    const isNamed = (/** @type {HTMLElement} */ button) =>
      button.getAttribute("aria-keyshortcuts") === key?.toUpperCase() && button.offsetParent;
    [...buttons].find(isNamed)?.click();
  });
}
