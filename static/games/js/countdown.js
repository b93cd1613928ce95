/** The ring that runs down to the table's deadline. */
import { find, setText } from "./dom.js";

/** @import { Table } from "./table.js" */

const TICK = 200;
const LAST_SECONDS = 5;

/** @param {Table} table */
export function mountCountdown(table) {
  const ring = find(".countdown");
  const figure = find("span", ring);
  let timer = 0;

  function draw() {
    clearTimeout(timer);
    const { clock } = table.state;
    const left = clock ? Math.max(0, clock.deadline - table.time.now()) / 1000 : 0;
    ring.classList.toggle("running", clock !== null);
    ring.classList.toggle("urgent", clock !== null && left <= LAST_SECONDS);
    ring.classList.toggle("lengthy", left > 99);
    ring.style.setProperty("--left", String(clock ? Math.min(1, left / clock.seconds) : 1));
    setText(figure, clock ? String(Math.ceil(left)) : "");
    if (left > 0) timer = setTimeout(draw, TICK);
  }

  table.watch(draw);
}
