// The half of fitting.py that runs in the page.
(() => {
  /** Pixels that rounding may account for. */
  const SLACK = 1.5;
  /** Milliseconds: a thumb that lands sooner than this after a change set out before it. */
  const REACTION = 300;

  /** @type {(element: Element) => DOMRect} */
  const boxOf = (element) => element.getBoundingClientRect();
  /** @type {(element: Element) => boolean} */
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && boxOf(element).width > SLACK;
  /** @type {(selectors: string | string[]) => HTMLElement[]} */
  const shown = (selectors) =>
    /** @type {HTMLElement[]} */ ([...document.querySelectorAll(String(selectors))]).filter(
      isShown,
    );
  /** @type {(element: Element) => string} */
  const nameOf = (element) => {
    const words = element.ariaLabel ?? element.textContent.trim().replace(/\s+/g, " ");
    return `${[element.localName, ...element.classList].join(".")} “${words.slice(0, 40)}”`;
  };
  /** @type {(element: Element) => number[]} */
  const placeOf = (element) => {
    const { x, y, width, height } = boxOf(element);
    return [x, y, width, height].map(Math.round);
  };
  /** @type {(outer: DOMRect, inner: DOMRect, slack?: number) => boolean} */
  const holds = (outer, inner, slack = SLACK) =>
    inner.left > outer.left - SLACK &&
    inner.right < outer.right + SLACK &&
    inner.top > outer.top - slack &&
    inner.bottom < outer.bottom + slack;

  /**
   * The element and those round it, where they hide what overflows them.
   * @type {(element: Element) => Element[]}
   */
  function clippers(element) {
    if (element === document.body) return [];
    const { overflow, display, position } = getComputedStyle(element);
    const own = overflow === "visible" || display === "contents" ? [] : [element];
    return position === "fixed"
      ? own
      : [...own, ...clippers(/** @type {Element} */ (element.parentElement))];
  }

  /** Whatever else a tap on its middle would meet. */
  function coverOf(/** @type {Element} */ element) {
    const { x, y, width, height } = boxOf(element);
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return top && !element.contains(top) && !top.contains(element) ? top : null;
  }

  /** @param {Element} element */
  function whyUnseen(element) {
    const box = boxOf(element);
    if (!holds(new DOMRect(0, 0, innerWidth, innerHeight), box)) return "is off the screen";
    const clipper = clippers(element).find((each) => !holds(boxOf(each), box));
    if (clipper) return `is clipped by ${nameOf(clipper)}`;
    const cover = coverOf(element);
    return cover && `is under ${nameOf(cover)}`;
  }

  /** @param {string[]} selectors */
  function outOfSight(selectors) {
    const { width } = /** @type {VisualViewport} */ (visualViewport);
    const scrolls = [document.documentElement, document.body].some(
      (page) => page.scrollWidth > width + 1 || page.scrollHeight > innerHeight + 1,
    );
    return [
      ...(scrolls ? ["the page scrolls"] : []),
      ...selectors.filter((each) => !shown(each).length).map((each) => `${each} is not shown`),
      ...shown(selectors).flatMap((element) => {
        const why = whyUnseen(element);
        return why ? [`${nameOf(element)} ${why}`] : [];
      }),
    ];
  }

  /** @param {Element} element */
  function isCutShort(element) {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.nextNode()) {
      const parentElement = /** @type {Element} */ (texts.currentNode.parentElement);
      if (!isShown(parentElement)) continue;
      range.selectNode(texts.currentNode);
      const frames = [element, ...clippers(parentElement)].map(boxOf);
      // A font's box is taller than its letters.
      /** @type {(line: DOMRect) => boolean} */
      const fits = (line) => frames.every((frame) => holds(frame, line, line.height / 4));
      if (![...range.getClientRects()].every(fits)) return true;
    }
    return false;
  }

  /** @param {string[]} selectors */
  function overlapping(selectors) {
    /** @type {(a: DOMRect, b: DOMRect) => boolean} */
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
    return shown(selectors).flatMap((one, at, all) =>
      all
        .slice(at + 1)
        .filter((other) => !one.contains(other) && meet(boxOf(one), boxOf(other)))
        .map((other) => `${nameOf(one)} overlaps ${nameOf(other)}`),
    );
  }

  /**
   * Layout alone, without a button's give under the finger.
   * @type {(element: HTMLElement) => number[]}
   */
  function offsetOf(element) {
    const parent = /** @type {HTMLElement | null} */ (element.offsetParent);
    const [x, y] = parent ? offsetOf(parent) : [0, 0];
    return [x + element.offsetLeft, y + element.offsetTop];
  }

  /** @type {(controls: string, meaning: (control: HTMLElement) => unknown) => Set<string>} */
  function watchForAmbushes(controls, meaning) {
    const found = new Set();
    const lookOf = (/** @type {HTMLElement} */ control) =>
      [offsetOf(control), control.offsetWidth, control.offsetHeight, meaning(control)].join();
    const exposed = () => shown(controls).filter((control) => !whyUnseen(control));
    let before = new Map(exposed().map((each) => [each, { look: lookOf(each), since: -Infinity }]));
    let lastFrame = performance.now();
    const film = () => {
      const frame = performance.now();
      const now = new Map();
      for (const control of exposed()) {
        const look = lookOf(control);
        const last = before.get(control);
        // Dated from the frame before, so that a slow machine cannot make a change seem recent.
        const since = last?.look === look ? last.since : lastFrame;
        now.set(control, { look, since });
        const isLive = !control.matches(":disabled, [aria-disabled=true], [aria-disabled=true] *");
        if (isLive && performance.now() - since < REACTION) found.add(nameOf(control));
      }
      [before, lastFrame] = [now, frame];
      requestAnimationFrame(film);
    };
    film();
    return found;
  }

  return {
    outOfSight,
    overlapping,
    watchForAmbushes,
    /** @type {(selector: string) => number[][]} */
    placesOf: (selector) => shown(selector).map(placeOf),
    /** @type {(selectors: string[]) => string[]} */
    cutShort: (selectors) =>
      shown(selectors)
        .filter(isCutShort)
        .map((element) => `${nameOf(element)} is cut short`),
    /** @type {(selectors: string[], least: number) => string[]} */
    tooSmall: (selectors, least) =>
      shown(selectors)
        .filter((element) => Math.min(...placeOf(element).slice(2)) < least)
        .map((element) => `${nameOf(element)} is ${placeOf(element).slice(2).join(" × ")}`),
  };
})();
