/** Brings a page up to date in place, so that focus, typing and what is unfolded all stay. */

/** @type {(node: Node | null) => string} */
const idOf = (node) => (node instanceof Element ? node.id : "");

/** @type {(form: Element) => string} */
const aimOf = (form) =>
  `${form.getAttribute("action")} ${form.querySelector("[name=seen]")?.getAttribute("value")}`;

/**
 * A control that would now do something else is never patched: as a new one, it takes no tap
 * until the eye has had time (see still.js), and its form gets a new key.
 * @param {Node} shown
 * @param {Node} fresh
 */
function canBecome(shown, fresh) {
  if (shown.nodeName !== fresh.nodeName) return false;
  if (!(shown instanceof Element && fresh instanceof Element)) return true;
  if (shown.matches("a, button")) return shown.isEqualNode(fresh);
  return !shown.matches("form") || aimOf(shown) === aimOf(fresh);
}

/**
 * @param {Element} shown
 * @param {Element} fresh is used up
 */
export function patch(shown, fresh) {
  if (shown.matches(".field, [name=once]")) return;
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  patchChildren(shown, [...fresh.childNodes]);
}

/**
 * Those with an id are matched by it, and the others by their order. None that stays is moved.
 * @param {Element} parent
 * @param {ChildNode[]} wanted
 */
function patchChildren(parent, wanted) {
  const ids = new Set(wanted.map(idOf));
  for (const child of [...parent.children]) if (child.id && !ids.has(child.id)) child.remove();
  const left = [...parent.childNodes];
  for (const fresh of wanted) {
    const id = idOf(fresh);
    const at = left.findIndex((each, index) => idOf(each) === id && (id || index === 0));
    if (at < 0) {
      parent.insertBefore(fresh, left[0] ?? null);
      continue;
    }
    for (const passed of left.splice(0, at)) passed.remove();
    update(/** @type {ChildNode} */ (left.shift()), fresh);
  }
  for (const spare of left) spare.remove();
}

/**
 * @param {ChildNode} shown
 * @param {ChildNode} fresh
 */
function update(shown, fresh) {
  if (!canBecome(shown, fresh)) shown.replaceWith(fresh);
  else if (shown instanceof Element) patch(shown, /** @type {Element} */ (fresh));
  else if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
}
