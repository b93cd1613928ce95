/**
 * Choosing among the buttons of a drawing by mouse or finger. A target is aimed at first, so that
 * the page can show what it covers, and is picked only by a press that meant nothing else: one
 * pointer, put down and lifted in one place, on a drawing that was already there and stood still.
 */
import { isSteady } from "../js/guard.js";
import { watchKeys } from "./keys.js";

/**
 * @typedef {object} Listener
 * @property {(target: SVGElement | null) => void} onAim
 * @property {(target: SVGElement) => void} onPick
 *
 * @typedef {{down: PointerEvent, target: SVGElement, top: number, since: number}} Press
 */

const TARGET = '[role="button"], [data-twin]';
/** A finger that has gone this far, in pixels, is dragging, however long it rested first. */
const SLOP = 10;
/** A flicked page has come to rest when it has not scrolled for this long. */
const COASTING_ENDS = 250;

// A flicked page coasts on after the finger has gone, and the next touch is meant to stop it.
let draggedUntil = 0;
let coastsUntil = 0;
addEventListener("touchmove", ({ timeStamp }) => (draggedUntil = timeStamp + COASTING_ENDS));
/** @param {Event} scroll */
function noteCoasting({ timeStamp }) {
  if (timeStamp < Math.max(draggedUntil, coastsUntil)) coastsUntil = timeStamp + COASTING_ENDS;
}
addEventListener("scroll", noteCoasting, { capture: true });
window.visualViewport?.addEventListener("scroll", noteCoasting); // when zoomed in

/** @type {(drawing: SVGSVGElement, listener: Listener) => void} */
export function watchPointing(drawing, listener) {
  new Pointer(drawing, listener);
  watchKeys(drawing, listener);
}

class Pointer {
  /** @type {Press | null} */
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
    // A second finger is a pinch, wherever it lands.
    addEventListener("pointerdown", ({ isPrimary }) => isPrimary || this.#cancel(), true);
  }

  /** @param {PointerEvent} down */
  #down(down) {
    const target = this.#targetAt(down);
    if (!target || !down.isPrimary || down.button !== 0) return this.#cancel();
    if (down.timeStamp < coastsUntil) return this.#cancel();
    this.#press = { down, target, top: this.#top(), since: performance.now() };
    this.#listener.onAim(target);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (this.#press && this.#isOff(this.#press, event)) this.#cancel();
    if (!event.buttons) this.#listener.onAim(this.#targetAt(event));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    this.#cancel();
    if (press && !this.#isOff(press, event)) this.#listener.onPick(press.target);
  }

  #cancel() {
    this.#press = null;
    this.#listener.onAim(null);
  }

  /** @type {(press: Press, event: PointerEvent) => boolean} */
  #isOff({ down, top, since }, { clientX, clientY }) {
    const hasDragged = Math.hypot(clientX - down.clientX, clientY - down.clientY) > SLOP;
    return hasDragged || Math.abs(this.#top() - top) > 1 || !isSteady(this.#drawing, since);
  }

  #top() {
    return this.#drawing.getBoundingClientRect().top;
  }

  /** By position: for a finger, a browser gives the event to the likeliest element nearby. */
  #targetAt(/** @type {PointerEvent} */ { clientX, clientY }) {
    const target = document.elementFromPoint(clientX, clientY)?.closest(TARGET);
    return target instanceof SVGElement && this.#drawing.contains(target) ? target : null;
  }
}
