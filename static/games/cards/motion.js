/** A card's way to where it already lies. Nothing depends on these, so they can be left out. */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(card: Element, pack: Element) => void} */
export function slideFrom(card, pack) {
  if (stillness.matches) return;
  const [from, to] = [pack, card].map((element) => element.getBoundingClientRect());
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(-40deg)`;
  card.animate({ transform: [start, "none"] }, { duration: 320, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" });
}

/** @type {(card: Element) => void} */
export function turnOver(card) {
  if (stillness.matches) return;
  card.animate({ transform: ["scale(0, 1.12)", "none"] }, { duration: 280, easing: "ease-out" });
}
