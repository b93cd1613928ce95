/** A form that was sent shows that it is on its way, and takes no second tap meanwhile. */
import { randomId } from "./ids.js";

// The answer may be lost. Sending again is safe, since the server does a form once.
const PATIENCE = 10_000;
const UNANSWERED = "form-unanswered";

/** @type {Map<EventTarget, () => void>} each form on its way, and how to free it */
const onTheirWay = new Map();
/** @type {Element | null} Safari 15 does not tell a submit event's button. */
let tapped = null;

const words = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=no-answer]"));
const overdue = document.createElement("p");
overdue.className = "overdue";
overdue.setAttribute("role", "alert");
overdue.textContent = words.content;

/** @param {SubmitEvent} event */
function hold(event) {
  const [form, button] = [/** @type {HTMLFormElement} */ (event.target), tapped];
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  if (onTheirWay.has(form)) return event.preventDefault();
  const timer = setTimeout(() => {
    free();
    document.body.append(overdue);
  }, PATIENCE);
  function free() {
    clearTimeout(timer);
    onTheirWay.delete(form);
    button?.removeAttribute("aria-busy");
  }
  overdue.remove();
  onTheirWay.set(form, free);
  noting((storage) => storage.setItem(UNANSWERED, "true"));
  button?.setAttribute("aria-busy", "true");
}

/** Back has brought the page out as it was. Unless its answer was lost, a tap is now a new one. */
function startAfresh() {
  for (const free of onTheirWay.values()) free();
  overdue.remove();
  if (noting((storage) => storage.getItem(UNANSWERED)) !== null) return;
  /** @type {NodeListOf<HTMLInputElement>} */
  const keys = document.querySelectorAll("[name=once], [name=key]");
  for (const key of keys) key.value = randomId();
}

/** @type {<T>(use: (storage: Storage) => T) => T | undefined} */
function noting(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined; // storage is switched off
  }
}

/** @param {MouseEvent} event Enter in a field clicks the form's first button too */
function noteTap({ target }) {
  tapped = /** @type {Element} */ (target).closest("button, [type=submit]");
}

addEventListener("click", noteTap, true);
addEventListener("submit", hold);
overdue.addEventListener("click", () => overdue.remove()); // it covers the menu
addEventListener("pageshow", ({ persisted }) =>
  persisted ? startAfresh() : noting((storage) => storage.removeItem(UNANSWERED)),
);
