/** A letter presses the button that names it in `aria-keyshortcuts`, if that button is on offer. */

export function mountKeys() {
  document.addEventListener("keydown", (event) => {
    const { key, repeat, ctrlKey, metaKey, altKey } = event;
    const isTyping = document.activeElement?.closest("dialog, textarea, input:not([type=radio])");
    if (repeat || ctrlKey || metaKey || altKey || isTyping) return;
    /** @type {NodeListOf<HTMLButtonElement>} */
    const buttons = document.querySelectorAll("button[aria-keyshortcuts]:enabled");
    const isNamed = (/** @type {HTMLElement} */ button) =>
      button.getAttribute("aria-keyshortcuts") === key?.toUpperCase() && button.offsetParent;
    [...buttons].find(isNamed)?.click();
  });
}
