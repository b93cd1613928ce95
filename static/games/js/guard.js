/**
 * Keeps a tap from landing on something that the thumb was not aiming at. A control that has just
 * appeared, moved, been uncovered or changed its meaning is `aria-disabled` for a moment, and takes
 * no tap. Keys pass, since they are not aimed at a place.
 */

/** @typedef {MouseEvent & {target: Element}} Tap */

/** Milliseconds: longer than a double tap, and about what it takes to see a change and stop. */
const SETTLING = 400;
const GUARDED = ".actions button, :is(.rail, .felt, dialog) .button, [data-guard]";
const COVERS = "dialog, .chat, .menu, [data-cover]";

/** @type {WeakMap<HTMLElement, {look: string, settlesAt: number}>} */
const seen = new WeakMap();
/** @type {WeakSet<HTMLElement>} */
const withheld = new WeakSet();
let timer = 0;

export function mountGuard() {
  // A frame later, so that what sizes itself by script has done so.
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => review()));
  for (const part of document.querySelectorAll(".table, .table > *, .felt")) sizes.observe(part);
  new MutationObserver((changes) => review(changes.some(uncovers))).observe(document.body, {
    subtree: true,
    childList: true,
    attributeOldValue: true,
    attributeFilter: ["class", "data-guard", "data-phase", "hidden", "open"],
  });
  // A phone's keyboard is a cover too, which shows only in what it leaves of the screen.
  visualViewport?.addEventListener("resize", () => review(true));
  interceptTaps();
}

/**
 * Say what a tap on the control would do now. It is guarded whenever that changes.
 * @type {(control: HTMLElement, ...meaning: unknown[]) => void}
 */
export function setMeaning(control, ...meaning) {
  const words = meaning.join(" ");
  if (control.dataset.guard !== words) control.dataset.guard = words;
}

/**
 * In place of `disabled`, for a control that must keep the keyboard's focus while it does nothing.
 * @type {(control: HTMLElement, isAllowed: boolean) => void}
 */
export function allow(control, isAllowed) {
  if (isAllowed) withheld.delete(control);
  else withheld.add(control);
  if (!control.matches(GUARDED)) setMeaning(control);
  mark(control);
}

/**
 * Whether the control round this element has been as it is now ever since a finger came down.
 * @type {(element: Element, since?: number) => boolean}
 */
export function isSteady(element, since = performance.now()) {
  const control = controlAt(element);
  return !control || (seen.get(control)?.settlesAt ?? 0) <= since;
}

/** @type {(element: Element) => HTMLElement | null} */
const controlAt = (element) => element.closest(GUARDED);

/** @type {(change: MutationRecord) => boolean} */
function uncovers({ target, attributeName, oldValue }) {
  if (!(target instanceof HTMLElement && target.matches(COVERS))) return false;
  if (attributeName === "open") return !target.hasAttribute("open");
  // Hiding what is hidden already is reported too.
  return attributeName === "hidden" && target.hidden && oldValue === null;
}

function interceptTaps() {
  /** @type {number | undefined} */
  let pressedAt;
  /** @type {(type: string, listener: (event: Tap) => void) => void} */
  const intercept = (type, listener) =>
    addEventListener(type, /** @type {EventListener} */ (listener), { capture: true });
  intercept("pointerdown", (event) => {
    pressedAt = performance.now();
    if (!isSteady(event.target)) event.stopPropagation();
  });
  intercept("pointercancel", () => (pressedAt = undefined));
  intercept("click", (event) => {
    const control = controlAt(event.target);
    const isStray = event.detail > 0 && !isSteady(event.target, pressedAt);
    pressedAt = undefined;
    if (!isStray && !(control && withheld.has(control))) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

/** @param {boolean} [isUncovered] whether something that lay over the table has just gone */
function review(isUncovered = false) {
  const now = performance.now();
  const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(GUARDED)]);
  for (const control of controls) {
    const look = lookOf(control);
    if (isUncovered || look !== seen.get(control)?.look) {
      seen.set(control, { look, settlesAt: now + SETTLING });
    }
  }
  controls.forEach(mark);
  const waits = controls.map((control) => (seen.get(control)?.settlesAt ?? 0) - now);
  const wait = Math.min(...waits.filter((each) => each > 0));
  clearTimeout(timer);
  if (wait < Infinity) timer = setTimeout(() => review(), wait + 1);
}

/** Offsets leave out the player's own scrolling, and a button's give under the finger. */
function lookOf(/** @type {HTMLElement} */ control) {
  let [x, y] = [0, 0];
  for (let box = control; box; box = /** @type {HTMLElement} */ (box.offsetParent)) {
    x += box.offsetLeft;
    y += box.offsetTop;
  }
  const { visibility } = getComputedStyle(control);
  return [
    x,
    y,
    control.offsetWidth,
    control.offsetHeight,
    visibility,
    control.dataset.guard,
  ].join();
}

/** @param {HTMLElement} control */
function mark(control) {
  control.classList.toggle("withheld", withheld.has(control));
  const isOff = String(withheld.has(control) || !isSteady(control));
  if (control.getAttribute("aria-disabled") !== isOff) control.setAttribute("aria-disabled", isOff);
}
