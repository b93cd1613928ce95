/** Where an arrow key leads, among things that are laid out freely. */

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * The nearest target that way, favouring those in line.
 * @type {<T extends Element>(targets: T[], from: T, direction: [number, number]) => T | undefined}
 */
export function nearest(targets, from, [right, down]) {
  const start = centreOf(from);
  const steps = targets.map((target) => {
    const { x, y } = centreOf(target);
    const ahead = (x - start.x) * right + (y - start.y) * down;
    const aside = Math.abs((x - start.x) * down + (y - start.y) * right);
    return { target, ahead, cost: ahead + 2 * aside };
  });
  return steps.filter(({ ahead }) => ahead > 1).sort((a, b) => a.cost - b.cost)[0]?.target;
}

/** @type {(element: Element) => {x: number, y: number}} */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
