/** Choosing among the buttons of a drawing by keys, or through a screen reader. */
import { ARROWS, nearest } from "../js/arrows.js";

/** @import { Listener } from "./pointing.js" */

const TARGET = '[role="button"]';

/** @type {(node: EventTarget | null) => SVGElement | null} */
const targetOf = (node) => (node instanceof SVGElement ? node.closest(TARGET) : null);

/**
 * The drawing is one stop for Tab; arrows move within it.
 * @type {(drawing: SVGSVGElement, listener: Listener) => void}
 */
export function watchKeys(drawing, { onAim, onPick }) {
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
    if (target?.matches(":is(:focus-visible)")) onAim(target); // bare, old Safari would throw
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

/** @type {(drawing: Element, from: SVGElement, direction: [number, number]) => void} */
function moveFocus(drawing, from, direction) {
  const targets = /** @type {SVGElement[]} */ ([...drawing.querySelectorAll(TARGET)]);
  const next = nearest(targets, from, direction);
  if (!next) return;
  for (const target of targets) target.tabIndex = target === next ? 0 : -1;
  next.focus();
}
