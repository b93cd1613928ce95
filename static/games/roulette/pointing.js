/**
 * Choosing among the buttons of a drawing by mouse, finger or keys. A target is aimed at first, so
 * that the page can show what it covers, and then picked.
 */

/**
 * @typedef {object} Listener
 * @property {(target: SVGElement | null) => void} onAim
 * @property {(target: SVGElement) => void} onPick
 */

const TARGET = '[role="button"]';
/** A finger that rests this long is aiming, and may slide. One that moves sooner is scrolling. */
const HOLD = 220;
const SLOP = 10;
const COASTING_ENDS = 100;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// A flicked page coasts on after the finger has gone, and the next touch is meant to stop it.
let draggedUntil = 0;
let coastsUntil = 0;
addEventListener("touchmove", ({ timeStamp }) => (draggedUntil = timeStamp + COASTING_ENDS));
addEventListener("scroll", ({ timeStamp }) => {
  if (timeStamp < Math.max(draggedUntil, coastsUntil)) coastsUntil = timeStamp + COASTING_ENDS;
});

/** @type {(drawing: SVGSVGElement, listener: Listener) => void} */
export function watchPointing(drawing, listener) {
  new Pointer(drawing, listener);
  watchKeys(drawing, listener);
}

class Pointer {
  /** @type {PointerEvent | null} the press that is under way */
  #press = null;
  #drawing;
  #listener;

  /**
   * @param {SVGSVGElement} drawing
   * @param {Listener} listener
   */
  constructor(drawing, listener) {
    this.#drawing = drawing;
    this.#listener = listener;
    drawing.addEventListener("pointerdown", (event) => this.#down(event));
    drawing.addEventListener("pointermove", (event) => this.#move(event));
    drawing.addEventListener("pointerup", (event) => this.#up(event));
    drawing.addEventListener("pointercancel", () => this.#cancel());
    drawing.addEventListener("pointerleave", () => this.#cancel());
    drawing.addEventListener("contextmenu", (event) => this.#press && event.preventDefault());
    drawing.addEventListener("touchmove", (event) => this.#keepFromScrolling(event), {
      passive: false,
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || event.button !== 0 || event.timeStamp < coastsUntil)
      return this.#cancel();
    this.#press = event;
    this.#listener.onAim(this.#targetAt(event));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerType === "touch" && (!this.#press || this.#isSwipe(event, this.#press)))
      this.#cancel();
    else this.#listener.onAim(this.#targetAt(event));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const target = this.#press && this.#targetAt(event);
    this.#cancel();
    if (target) this.#listener.onPick(target);
  }

  #cancel() {
    this.#press = null;
    this.#listener.onAim(null);
  }

  /** @param {TouchEvent} event */
  #keepFromScrolling(event) {
    if (this.#press && event.cancelable && event.timeStamp - this.#press.timeStamp >= HOLD) {
      event.preventDefault();
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {PointerEvent} press
   */
  #isSwipe(event, press) {
    const moved = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    return moved > SLOP && event.timeStamp - press.timeStamp < HOLD;
  }

  /** By position, since a touch's events all go to the element on which it began. */
  #targetAt(/** @type {PointerEvent} */ { clientX, clientY }) {
    const target = targetOf(document.elementFromPoint(clientX, clientY));
    return this.#drawing.contains(target) ? target : null;
  }
}

/** @type {(node: EventTarget | null) => SVGElement | null} */
const targetOf = (node) => (node instanceof SVGElement ? node.closest(TARGET) : null);

/**
 * The drawing is one stop for Tab; arrows move within it.
 * @type {typeof watchPointing}
 */
function watchKeys(drawing, { onAim, onPick }) {
  drawing.addEventListener("keydown", (event) => {
    const target = targetOf(event.target);
    const picks = event.key === "Enter" || event.key === " ";
    if (!target || !(picks || event.key in ARROWS)) return;
    event.preventDefault();
    if (!picks) moveFocus(drawing, target, ARROWS[event.key]);
    else if (!event.repeat) onPick(target);
  });
  // On the parent: in Chromium a focus listener makes an SVG element a stop for Tab itself.
  drawing.parentElement?.addEventListener("focusin", (event) => {
    const target = targetOf(event.target);
    if (target?.matches(":focus-visible")) onAim(target);
  });
  drawing.parentElement?.addEventListener("focusout", (event) => {
    if (!drawing.matches(":active")) onAim(targetOf(event.relatedTarget));
  });
  // Screen readers and voice control click without pointing.
  drawing.addEventListener("click", (event) => {
    const target = targetOf(event.target);
    if (target && event.detail === 0) onPick(target);
  });
}

/**
 * To the nearest target that way, favouring those in line.
 * @type {(drawing: Element, from: SVGElement, direction: [number, number]) => void}
 */
function moveFocus(drawing, from, [right, down]) {
  const start = centreOf(from);
  const targets = /** @type {SVGElement[]} */ ([...drawing.querySelectorAll(TARGET)]);
  const steps = targets.map((target) => {
    const { x, y } = centreOf(target);
    const ahead = (x - start.x) * right + (y - start.y) * down;
    const aside = Math.abs((x - start.x) * down + (y - start.y) * right);
    return { target, ahead, cost: ahead + 2 * aside };
  });
  const [next] = steps.filter(({ ahead }) => ahead > 1).sort((a, b) => a.cost - b.cost);
  if (!next) return;
  for (const target of targets) target.tabIndex = target === next.target ? 0 : -1;
  next.target.focus();
}

/** @type {(element: Element) => {x: number, y: number}} */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
