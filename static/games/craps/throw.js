/** The dice, and the two lines beside them. They are drawn from the time, so any page can join a throw. */
import { betsAsSent } from "../js/betting.js";
import { find, html, setText, whenChanged } from "../js/dom.js";
import { stakesIn } from "../spots/bets.js";
import { drawDie } from "./die.js";
import { needsOf } from "./needs.js";
import { pointAt, SEVEN } from "./rules.js";
import { shooterLine, sumInWords } from "./words.js";

/** @import { Table } from "../js/table.js" */

const NEVER_THROWN = [5, 2];

/** @param {Table} table */
export function mountThrow(table) {
  const [thrown, needs, shooter] = [".thrown", "[data-needs]", "[data-shooter]"].map((part) =>
    find(part),
  );
  const draw = whenChanged(
    (/** @type {number[]} */ dice, /** @type {string | null} */ inTheAir) => {
      const result = table.state.finished?.result;
      if (inTheAir && result) {
        thrown.style.setProperty("--flight", `${result.reveal_at - result.settled_at}ms`);
        thrown.style.setProperty("--flown", `${result.settled_at - table.time.now()}ms`);
      }
      thrown.classList.toggle("in-the-air", inTheAir !== null);
      thrown.replaceChildren(...dice.map(drawCube));
    },
  );
  table.watch(() => {
    const { finished, recent } = table.state;
    const inTheAir = table.revealing ? finished?.result : undefined;
    draw((inTheAir ?? recent[0])?.dice ?? NEVER_THROWN, inTheAir?.round ?? null);
    const line = needsLine(table);
    setText(needs, line);
    needs.style.setProperty("--length", String(line.length || 1));
    setText(shooter, shooterLine(table));
  });
}

/** @type {(table: Table) => string} */
function needsLine(table) {
  if (table.result) return sumInWords(table.result);
  if (table.state.round === null) return "";
  return needsOf(stakesIn(betsAsSent(table)), pointAt(table));
}

/**
 * With this face to the front, and each opposite the one that makes 7 with it.
 * @type {(face: number) => HTMLElement}
 */
function drawCube(face) {
  const others = [1, 2, 3].filter((each) => each !== face && each !== SEVEN - face);
  const faces = [face, ...others].flatMap((each) => [each, SEVEN - each]);
  const core = [0, 1, 2].map(() => html("i"));
  return html(
    "span",
    { class: "flight" },
    html("span", { class: "cube" }, ...faces.map(drawDie), ...core),
  );
}
