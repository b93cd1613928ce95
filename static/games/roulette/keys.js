/** Choosing among the buttons of a drawing by keys, or through a screen reader. */

/** @import { Listener } from "./pointing.js" */

const TARGET = '[role="button"]';

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
