/** The plan's form: rows that are added and removed, colours to tap, and the way to a fault. */

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.plan"));
const accent = /** @type {HTMLInputElement} */ (form.querySelector("[name=accent]"));
/** @type {Record<string, Record<string, boolean>>} by the kind of table */
const gamesHave = JSON.parse(document.getElementById("what-games-have")?.textContent ?? "{}");

/** @type {(within: ParentNode, selector: string) => HTMLElement[]} */
const all = (within, selector) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {HTMLElement} button */
function addRow(button) {
  const template = /** @type {HTMLTemplateElement} */ (button.previousElementSibling);
  let number = 0;
  while (form.elements.namedItem(`new-${number}-kind`)) number += 1;
  template.insertAdjacentHTML(
    "beforebegin",
    template.innerHTML.replace(/__number__/g, `${number}`),
  );
  all(/** @type {Element} */ (template.previousElementSibling), "input, select")[0]?.focus();
}

/** @param {HTMLElement} button */
function removeRow(button) {
  const rows = /** @type {HTMLElement} */ (button.closest("[data-rows]"));
  button.closest("[data-row]")?.remove();
  draw();
  all(rows, "[data-add]")[0]?.focus();
}

function draw() {
  for (const rows of all(form, "[data-most]")) {
    const isFull = all(rows, "[data-row]").length >= Number(rows.dataset.most);
    for (const button of all(rows, "[data-add]")) button.hidden = isFull;
  }
  for (const part of all(form, "[data-if]")) {
    const kind = part.closest("[data-row]")?.querySelector("select")?.value ?? "";
    part.hidden = !gamesHave[kind]?.[part.dataset.if ?? ""];
  }
  for (const swatch of all(form, "[data-swatch]")) {
    swatch.setAttribute("aria-pressed", String(swatch.dataset.swatch === accent.value));
  }
}

form.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (button?.matches("[data-add]")) addRow(button);
  if (button?.matches("[data-remove]")) removeRow(button);
  if (button?.dataset.swatch) accent.value = button.dataset.swatch;
  draw();
});

form.addEventListener("input", ({ target }) => {
  // Whoever types a length or a time means that way of ending.
  const choice = /** @type {Element} */ (target)
    .closest("[data-end] > div")
    ?.querySelector("input");
  if (choice) choice.checked = true;
  draw();
});

draw();
// What changed meanwhile is told at the top, and is to be read first.
const fault = form.querySelector(".plan-parts .errorlist")?.closest(".plan-field, [data-row]");
if (fault && !form.querySelector(".meanwhile")) {
  (all(fault, "[aria-invalid]")[0] ?? all(fault, "input")[0])?.focus({ preventScroll: true });
  fault.scrollIntoView({ block: "center" });
}
