/** The prizes of a machine's form: add and remove rows, and show one list for each cell. */

const prizes = document.querySelector("[data-prizes]");
const cells = document.querySelector("[name=cells]");

function showCells() {
  const count = Number(cells.value) || 3;
  for (const row of prizes.querySelectorAll(".prize-row")) {
    row.querySelectorAll("select").forEach((list, index) => (list.hidden = index >= count));
  }
}

if (prizes) {
  const blank = [...prizes.querySelectorAll(".prize-row")].pop().cloneNode(true);
  prizes.addEventListener("click", ({ target }) => {
    if (target.matches("[data-remove]")) target.closest(".prize-row").remove();
    if (target.matches("[data-add]")) target.before(blank.cloneNode(true));
    showCells();
  });
  cells.addEventListener("input", showCells);
  cells.form.addEventListener("submit", () => {
    prizes.querySelectorAll("select[hidden]").forEach((list) => (list.value = ""));
  });
  showCells();
}
