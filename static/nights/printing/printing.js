/** A page to print: its texts shrink to fit, and the casino learns which address is on paper. */

const SHRINKS_BY = 0.9;
const SMALLEST = 0.2;

/** All at once in each pass, so that hundreds of tickets are laid out only a few times. */
function fitTexts() {
  let spilling = [
    .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-fit]")),
  ];
  for (let scale = SHRINKS_BY; spilling.length && scale > SMALLEST; scale *= SHRINKS_BY) {
    spilling = spilling.filter((box) => spills(box, scale));
    for (const box of spilling) box.style.setProperty("--fit", String(scale));
  }
}

/**
 * A long word is made smaller before it is broken.
 * @param {HTMLElement} box
 * @param {number} scale
 */
function spills(box, scale) {
  const isTooWide = box.scrollWidth > box.clientWidth;
  if (isTooWide && scale < 0.6) box.classList.add("breaks");
  return isTooWide || box.scrollHeight > box.clientHeight;
}

/** Saying it twice changes nothing. */
function notePrinting() {
  /** @type {HTMLFormElement | null} */
  const form = document.querySelector("[data-printed]");
  if (!form) return;
  const body = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  // The paper matters more than the note, so a failure does not stand in its way.
  fetch(form.action, { method: "POST", body, keepalive: true }).catch(() => {});
}

fitTexts();
addEventListener("beforeprint", notePrinting);
document.querySelector("[data-print]")?.addEventListener("click", () => {
  notePrinting(); // some phones print without an event
  print();
});
