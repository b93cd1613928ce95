/** What admin-phone.css needs in order to show a list as cards, with its filters above. */

/** @type {HTMLTableElement | null} */
const list = document.querySelector("#result_list");
const headings = [...(list?.tHead?.rows[0].cells ?? [])].map((cell) =>
  cell.querySelector(".text")?.textContent.trim(),
);

/** @type {Iterable<HTMLTableCellElement>} */
const cells = list?.querySelectorAll("tbody td:not(.action-checkbox)") ?? [];
for (const cell of cells) {
  cell.dataset.label = headings[cell.cellIndex];
  const isEmpty = !cell.firstElementChild && ["", "-"].includes(cell.textContent.trim());
  cell.classList.toggle("is-empty", isEmpty);
}

if (matchMedia("(min-width: 768px)").matches) {
  /** @type {NodeListOf<HTMLDetailsElement>} */
  const filters = document.querySelectorAll("#changelist-filter details");
  for (const filter of filters) filter.open = true;
}
