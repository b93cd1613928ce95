/** On a phone a list's rows are cards (admin-phone.css), in which each cell needs its heading. */
const list = document.querySelector("#result_list");
const headings = [...(list?.tHead.rows[0].cells ?? [])].map((cell) =>
  cell.querySelector(".text").textContent.trim(),
);

for (const cell of list?.querySelectorAll("tbody td:not(.action-checkbox)") ?? []) {
  cell.dataset.label = headings[cell.cellIndex];
  const isEmpty = !cell.firstElementChild && ["", "-"].includes(cell.textContent.trim());
  cell.classList.toggle("is-empty", isEmpty);
}
