/** What admin-phone.css needs in order to show a list as cards, with its filters above. */
const list = document.querySelector("#result_list");
const headings = [...(list?.tHead.rows[0].cells ?? [])].map((cell) =>
  cell.querySelector(".text").textContent.trim(),
);

for (const cell of list?.querySelectorAll("tbody td:not(.action-checkbox)") ?? []) {
  cell.dataset.label = headings[cell.cellIndex];
  const isEmpty = !cell.firstElementChild && ["", "-"].includes(cell.textContent.trim());
  cell.classList.toggle("is-empty", isEmpty);
}

if (matchMedia("(min-width: 768px)").matches) {
  for (const filter of document.querySelectorAll("#changelist-filter details")) filter.open = true;
}
