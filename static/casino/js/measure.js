/** Sizes that newer browsers have units for, kept in custom properties so that all can use them. */

/**
 * Keep `--cqw` and `--cqh` on an element at a hundredth of its content's width and height. Its own
 * size must not depend on them.
 * @param {HTMLElement} element
 * @param {(width: number, height: number) => void} [onSize] in place of a container query
 */
export function measure(element, onSize) {
  new ResizeObserver(([{ contentRect }]) => {
    const { width, height } = contentRect;
    if (!width && !height) return; // hidden
    element.style.setProperty("--cqw", `${width / 100}px`);
    element.style.setProperty("--cqh", `${height / 100}px`);
    onSize?.(width, height);
  }).observe(element);
}

/** Keep `--screen-height` true without `dvh`: a phone's `100vh` reaches under its bars. */
export function measureScreen() {
  if (CSS.supports("height", "100dvh")) return;
  const { style } = document.documentElement;
  const keep = () => {
    // Zooming in shrinks `innerHeight` on iOS, and must not shrink the page.
    const height = Math.round(innerHeight * (window.visualViewport?.scale ?? 1));
    style.setProperty("--measured-height", `${height}px`);
  };
  addEventListener("resize", keep);
  keep();
}
