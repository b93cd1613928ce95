/** A form that was sent shows that it is on its way, and takes no second tap meanwhile. */

// The answer may be lost. Sending again is safe, since the server does a form once.
const PATIENCE = 10_000;

/** @type {Map<EventTarget, () => void>} each form on its way, and how to free it */
const onTheirWay = new Map();
/** @type {Element | null} Safari 15 does not tell a submit event's button. */
let tapped = null;

/** @param {SubmitEvent} event */
function hold(event) {
  const [form, button] = [event.target, tapped];
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  if (onTheirWay.has(form)) return event.preventDefault();
  const timer = setTimeout(free, PATIENCE);
  function free() {
    clearTimeout(timer);
    onTheirWay.delete(form);
    button?.removeAttribute("aria-busy");
  }
  onTheirWay.set(form, free);
  button?.setAttribute("aria-busy", "true");
}

// Enter in a field clicks the form's first button too.
addEventListener("click", ({ target }) => (tapped = target.closest("button, [type=submit]")), true);
addEventListener("submit", hold);
addEventListener("pageshow", ({ persisted }) => persisted && onTheirWay.forEach((free) => free()));
