/** Nothing on the wall scrolls or is cut: words shrink to their box, and a long list turns pages. */
import { html } from "../../games/js/dom.js";

const STEP = 0.92;
/** A long word is broken, rather than made smaller than this share of its size or than a rem. */
const SMALLEST_WHOLE = 0.5;
const SMALLEST = 0.1;

/** @type {(name: string, ...words: (Node | string)[]) => HTMLElement} */
export const fitted = (name, ...words) =>
  html("p", { class: name, "data-fit": "" }, html("span", {}, ...words));

/** @param {Element} element */
const fontSizeOf = (element) => Number.parseFloat(getComputedStyle(element).fontSize);

/** @param {HTMLElement} box */
function fit(box) {
  const overflows = () =>
    box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
  for (let scale = 1; scale > SMALLEST; scale *= STEP) {
    box.style.setProperty("--fit", String(scale));
    box.classList.toggle(
      "breaks",
      scale < SMALLEST_WHOLE || fontSizeOf(box) < fontSizeOf(document.body),
    );
    if (!overflows()) return;
  }
}

/** A box changes size by itself too, as when the clock appears beside it. */
const resizing = new ResizeObserver((changes) =>
  requestAnimationFrame(() => {
    for (const { target } of changes) {
      if (target.isConnected) fit(/** @type {HTMLElement} */ (target));
      else resizing.unobserve(target);
    }
  }),
);

/** @type {(selector: string, root: HTMLElement) => HTMLElement[]} */
const within = (selector, root) =>
  /** @type {HTMLElement[]} */ ([root, ...root.querySelectorAll(selector)]).filter((each) =>
    each.matches(selector),
  );

/** @param {HTMLElement} list */
const pagesOf = (list) => Math.ceil(list.children.length / Number(list.dataset.perPage)) || 1;

/** @param {HTMLElement} root has new words, or a new size */
export function layOut(root) {
  for (const list of within("[data-per-page]", root)) {
    const items = /** @type {HTMLElement[]} */ ([...list.children]);
    const pages = pagesOf(list);
    const page = Number(list.dataset.turns ?? 0) % pages;
    items.forEach((item, at) => {
      item.hidden = Math.floor(at / Number(list.dataset.perPage)) !== page;
    });
  }
  for (const box of within("[data-fit]", root)) {
    fit(box);
    resizing.observe(box);
  }
}

/**
 * A list keeps its place while its scene is off, so every page has its turn in the end.
 * @param {HTMLElement} scene
 */
export function turnPages(scene) {
  const long = within("[data-per-page]", scene).filter((list) => pagesOf(list) > 1);
  for (const { dataset } of long) dataset.turns = String(Number(dataset.turns ?? 0) + 1);
  if (long.length) layOut(scene);
}

/** @type {(box: HTMLElement, words: string) => void} */
export function setWords(box, words) {
  const line = /** @type {HTMLElement} */ (box.firstElementChild);
  if (line.textContent === words) return;
  line.textContent = words;
  fit(box);
}
