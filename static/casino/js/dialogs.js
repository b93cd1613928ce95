/**
 * Modal dialogs. Safari before 15.4 takes `<dialog>` for an unknown element, so there this module
 * does the browser's part: focus, Escape, the backdrop, and the `cancel` and `close` events.
 */

const CONTROLS = "a[href], button, input, select, textarea, summary";

/** @type {{dialog: HTMLDialogElement, backdrop: HTMLElement, opener: Element | null}[]} */
const stack = [];
/** @type {Element[]} */
let silenced = [];

/** @type {(dialog: HTMLDialogElement) => boolean} */
export const isOpen = (dialog) => dialog.hasAttribute("open");

/** @type {(dialog: HTMLDialogElement) => boolean} */
const hasModals = (dialog) => Boolean(dialog.showModal);

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  if (isOpen(dialog)) return;
  if (hasModals(dialog)) dialog.showModal();
  else openByHand(dialog);
}

/** @param {HTMLDialogElement} dialog */
export function closeDialog(dialog) {
  if (!isOpen(dialog)) return;
  if (hasModals(dialog)) dialog.close();
  else closeByHand(dialog);
}

/** @param {HTMLDialogElement} dialog */
function openByHand(dialog) {
  const backdrop = document.createElement("div");
  backdrop.className = "dialog-backdrop";
  stack.push({ dialog, backdrop, opener: document.activeElement });
  document.body.append(backdrop, dialog); // last, and in nothing that could cover or clip it
  dialog.classList.add("by-hand");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", "true");
  dialog.setAttribute("open", "");
  dialog.addEventListener("submit", closeOnSubmit);
  document.addEventListener("keydown", onKey, true);
  document.addEventListener("focusin", onFocus);
  silenceTheRest();
  focusFirst(dialog);
}

/** @param {HTMLDialogElement} dialog */
function closeByHand(dialog) {
  const index = stack.findIndex((each) => each.dialog === dialog);
  const [{ backdrop, opener }] = stack.splice(index, 1);
  backdrop.remove();
  dialog.removeAttribute("open");
  silenceTheRest();
  if (index === stack.length && opener instanceof HTMLElement) opener.focus();
  setTimeout(() => dialog.dispatchEvent(new Event("close"))); // a task later, as browsers do
}

const topmost = () => stack[stack.length - 1]?.dialog;

/** Hide all but the topmost dialog from screen readers, not all of which obey `aria-modal`. */
function silenceTheRest() {
  for (const element of silenced) element.removeAttribute("aria-hidden");
  const dialog = topmost();
  const others = dialog ? [...document.body.children].filter((each) => each !== dialog) : [];
  silenced = others.filter((each) => !each.hasAttribute("aria-hidden"));
  for (const element of silenced) element.setAttribute("aria-hidden", "true");
}

/** @type {(dialog: HTMLDialogElement) => HTMLElement[]} */
function controlsOf(dialog) {
  const controls = /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll(CONTROLS)]);
  return controls.filter((each) => !each.matches(":disabled") && each.getClientRects().length > 0);
}

/** @param {HTMLDialogElement} dialog */
function focusFirst(dialog) {
  /** @type {HTMLElement | null} */
  const chosen = dialog.querySelector("[autofocus]");
  (chosen ?? controlsOf(dialog)[0])?.focus();
}

/** @param {FocusEvent} event */
function onFocus({ target }) {
  const dialog = topmost();
  if (dialog && !dialog.contains(/** @type {Node} */ (target))) focusFirst(dialog);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const dialog = topmost();
  if (!dialog) return;
  if (event.key === "Escape") {
    event.stopPropagation();
    if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) closeByHand(dialog);
  } else if (event.key === "Tab") {
    const controls = event.shiftKey ? controlsOf(dialog).reverse() : controlsOf(dialog);
    if (document.activeElement !== controls[controls.length - 1]) return;
    event.preventDefault();
    controls[0].focus();
  }
}

/** @param {Event} event */
function closeOnSubmit(event) {
  if (/** @type {Element} */ (event.target).getAttribute("method") !== "dialog") return;
  event.preventDefault();
  closeDialog(/** @type {HTMLDialogElement} */ (event.currentTarget));
}
