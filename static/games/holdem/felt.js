/** The oval: its chairs, the board and the pots. The table's page and the projector share it. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { measure } from "../../casino/js/measure.js";
import { drawCard } from "../cards/playing-card.js";
import { showBrief } from "../js/brief.js";
import { chipIcon, drawChip } from "../js/chips.js";
import { find, html, whenChanged } from "../js/dom.js";
import { Chair } from "./chair.js";
import { mountMotion } from "./motion.js";
import { briefPotName, runName, winningHand } from "./names.js";
import { toldApart } from "./nicknames.js";
import { inTheMiddle, runsOf } from "./picture.js";

/** @import { Table } from "../js/table.js" */
/** @import { Run, Scene } from "./shapes.js" */

/** For two to nine chairs, where each stands: clockwise from the viewer's. felt.css has them. */
const RINGS = [
  "foot head",
  "foot high-left high-right",
  "foot left head right",
  "foot low-left high-left high-right low-right",
  "foot low-left high-left head high-right low-right",
  "foot low-left high-left head-left head-right high-right low-right",
  "foot low-left left high-left head high-right right low-right",
  "foot low-left left high-left head-left head-right high-right right low-right",
].map((ring) => ring.split(" "));

const oval = find(".oval");

/** @type {(table: Table, onSit?: (seat: number) => void) => (scene: Scene) => void} */
export function mountFelt(table, onSit = () => {}) {
  measure(oval, (width, height) => {
    oval.classList.toggle("wide", width > 560 && width > 1.3 * height);
    oval.classList.toggle("low", height < 1.15 * width);
  });
  /** @type {Chair[]} */
  let chairs = [];
  const arrange = whenChanged((/** @type {number} */ count, /** @type {number} */ foot) => {
    const ring = RINGS[count - 2];
    chairs = ring.map((spot, step) => {
      const chair = new Chair(((foot - 1 + step) % count) + 1, onSit);
      chair.element.dataset.at = spot;
      return chair;
    });
    oval.classList.toggle("roomy", !ring.includes("left"));
    find(".chairs").replaceChildren(...chairs.map(({ element }) => element));
  });
  const runClock = whenChanged((/** @type {unknown[]} */ ..._causes) => {
    const { clock } = table.state;
    for (const chair of chairs) {
      const isRunning = clock && chair.element.matches(".asked");
      chair.burn(isRunning ? clock.deadline - table.time.now() : 0, (clock?.seconds ?? 0) * 1000);
    }
  });
  const move = mountMotion(table, oval);
  return (scene) => {
    const { settings, clock } = table.state;
    if (!settings) return;
    // A seat outlasts a change to a smaller table.
    const taken = [...scene.players, ...scene.sitters].map(({ seat }) => seat);
    const [count, foot] = [Math.max(settings.seats, ...taken), (scene.yourSeat ?? scene.you)?.seat];
    arrange(count, foot ?? 1);
    for (const chair of chairs) chair.draw(scene, table.player);
    runClock(count, foot, scene.asked?.seat, clock);
    drawBoard(scene.board);
    const middle = scene.players.some(({ bet }) => bet) ? inTheMiddle(scene) : 0;
    const runs = runsOf(scene.pots, scene.pots.length > 3 && !oval.matches(".wide"));
    drawPots(
      runs,
      middle,
      scene.players.map(({ player }) => ({ player })),
    );
    oval.classList.toggle("in-play", scene.players.length > 0);
    markWinners(scene);
    move(scene);
  };
}

/** A card that is there stays, so that it can finish turning over. */
function drawBoard(/** @type {string[]} */ board) {
  for (const [at, slot] of [...find(".community").children].entries()) {
    if (slot.firstElementChild?.getAttribute("card") === board[at]) continue;
    slot.replaceChildren(...(board[at] ? [drawCard(board[at])] : []));
  }
}

const drawPots = whenChanged(
  (
    /** @type {Run[]} */ pots,
    /** @type {number} */ middle,
    /** @type {{player: string}[]} */ company,
  ) => {
    const list = find(".pots");
    const words = pots.length ? gettext("%(pot)s with the bets") : gettext("Pot %(pot)s");
    const total = html("li", { class: "in-all" }, fill(words, { pot: showBrief(middle) }));
    list.replaceChildren(
      ...pots.map((run) => drawPot(run, pots, company)),
      ...(middle ? [total] : []),
    );
    list.classList.toggle("several", pots.length > 2);
    list.classList.toggle("many", pots.length > 4);
  },
);

/** @type {(run: Run, runs: Run[], company: {player: string}[]) => HTMLElement} */
function drawPot({ amount, award, first, last }, runs, company) {
  const title = briefPotName(first, runs[runs.length - 1].last + 1);
  const name = html("span", { class: "pot-name" }, last > first ? runName(first, last) : title);
  const figure = html("b", {}, showBrief(amount));
  const pot = html("li", { class: award ? "pot awarded" : "pot", "data-pot": first });
  if (!award) {
    pot.append(html("p", {}, chipIcon(drawChip(amount)), name, " ", figure));
    return pot;
  }
  const takers = html(
    "strong",
    {},
    award.takers.map(({ player }) => toldApart(player, company)).join(", "),
  );
  pot.append(html("p", {}, name, " ", figure, " ", takers), html("small", {}, winningHand(award)));
  return pot;
}

/** The five of the pot that was awarded last stand out. Other winners' cards stay as they are. */
function markWinners(/** @type {Scene} */ { pots, board }) {
  const awards = pots.flatMap(({ award }) => (award?.holding ? [award.cards] : []));
  const kept = awards.flat().filter((card) => !board.includes(card));
  for (const drawn of oval.querySelectorAll("playing-card[card]")) {
    const card = drawn.getAttribute("card") ?? "";
    const isWinning = awards.length > 0 && awards[0].includes(card);
    drawn.classList.toggle("winning", isWinning);
    drawn.classList.toggle("beaten", awards.length > 0 && !isWinning && !kept.includes(card));
  }
}
