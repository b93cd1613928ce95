/** Making and finding elements. Strings always go in as text, never as markup. */

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @type {<E extends Element>(element: E, attributes: Attributes, children: (Node | string)[]) => E}
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * The element that the template promises.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {E}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {E} */ (element);
}

/**
 * Write only a text that differs, or a live region would read the same one out again.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Wrap `draw` so that it runs only for new arguments. Focus and animations then outlive the many
 * messages that change something else.
 * @type {<A extends unknown[]>(draw: (...values: A) => void) => (...values: A) => void}
 */
export function whenChanged(draw) {
  let drawn = "";
  return (...values) => {
    const wanted = JSON.stringify(values);
    if (wanted !== drawn) draw(...values);
    drawn = wanted;
  };
}

/**
 * Call `draw` whenever the element has a new size on screen.
 * @type {(element: Element, draw: (width: number, height: number) => void) => void}
 */
export function whenSized(element, draw) {
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width && contentRect.height) draw(contentRect.width, contentRect.height);
  }).observe(element);
}
