/** A link or button that a live update has moved or brought takes no tap until the eye has had time. */

const SETTLING = 500;
const CONTROLS = "main a, main button";

/** @type {Map<Element, number>} each control that is settling, and its timer */
const settling = new Map();

/** @returns {Map<Element, string>} */
function places() {
  const placeOf = (/** @type {DOMRect} */ { x, y }) => `${Math.round(x)} ${Math.round(y)}`;
  const controls = [...document.querySelectorAll(CONTROLS)];
  return new Map(controls.map((control) => [control, placeOf(control.getBoundingClientRect())]));
}

/** @param {() => void} update changes the page */
export function holdStill(update) {
  const before = places();
  // Without the marks, the update can compare what is shown with what has come.
  for (const control of settling.keys()) control.removeAttribute("aria-disabled");
  update();
  for (const [control, place] of places()) {
    if (before.get(control) === place) continue;
    clearTimeout(settling.get(control));
    settling.set(control, setTimeout(release, SETTLING, control));
  }
  for (const control of settling.keys()) control.setAttribute("aria-disabled", "true");
}

/** @param {Element} control */
function release(control) {
  settling.delete(control);
  control.removeAttribute("aria-disabled");
}

/** @param {MouseEvent} event has no `detail` if it came from a key, which is aimed at no place */
function dropStrayTap(event) {
  if (!event.detail) return;
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  if (!control || !settling.has(control)) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", dropStrayTap, true);
