/** Text that must stay whole in a box of a fixed size. */

/**
 * Write the text, and keep its number of characters in `--length`, for a style to size it by.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {string} text
 */
export function setFitted(element, text) {
  if (element.textContent !== text) element.textContent = text;
  element.style.setProperty("--length", String([...text].length));
  return element;
}
