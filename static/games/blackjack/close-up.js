/** The player's own hand, large. Someone who only watches sees the hand that is being played. */
import { setFitted } from "../../casino/js/fitting.js";
import { fill, gettext } from "../../casino/js/i18n.js";
import { measure } from "../../casino/js/measure.js";
import { fromWire } from "../../casino/js/money.js";
import { briefName, showBrief } from "../js/brief.js";
import { find, html, whenChanged } from "../js/dom.js";
import { verdictOn } from "../js/outcome.js";
import { drawHand, drawHands, drawNet, hasGained } from "./hands.js";
import { softOrHard } from "./words.js";

/** @import { Table } from "../js/table.js" */
/** @import { Box, Hand, Scene } from "./shapes.js" */

/** @type {(table: Table) => (scene: Scene) => void} */
export function mountCloseUp(table) {
  const panel = find(".close-up");
  const draw = whenChanged(drawBox);
  measure(find(".held"));
  return (scene) => {
    const yours = scene.boxes.find(({ player }) => player === table.player);
    const box = yours ?? boxInPlay(scene);
    const question = scene.asked.find(({ seat }) => seat === box?.seat);
    draw(box, question?.hand);
    setFitted(find("h2", panel), heading(table, box));
    panel.classList.toggle("asked", Boolean(yours && question));
    panel.classList.toggle("won", hasGained(yours));
  };
}

/** @type {(scene: Scene) => Box | undefined} */
function boxInPlay({ boxes, asked, account }) {
  const { seat } = asked[0] ?? account.filter((entry) => entry.seat !== null).pop() ?? {};
  return boxes.find((box) => box.seat === seat);
}

/** @type {(table: Table, box: Box | undefined) => string} */
function heading({ phase, player }, box) {
  if (phase === "betting") return gettext("Your bet");
  if (box?.player === player) return verdictOn(box.net) || gettext("Your hand");
  return box ? fill(gettext("Watching %(player)s"), { player: briefName(box.player) }) : "";
}

/** @type {(box: Box | undefined, inPlay: number | undefined) => void} */
function drawBox(box, inPlay) {
  find(".held").replaceChildren(...(box?.hands.length ? [drawHands(box, inPlay, drawLarge)] : []));
  find("[data-insurance]").replaceChildren(...(box?.insurance ? drawInsurance(box.insurance) : []));
}

/** @type {(hand: Hand) => HTMLElement} */
function drawLarge(hand) {
  const { stake = "0.00", net } = hand;
  const staked = html("span", {}, showBrief(fromWire(stake)));
  const drawn = drawHand(hand, softOrHard(hand));
  drawn.append(html("small", {}, staked, ...(net ? [" ", drawNet(net)] : [])));
  return drawn;
}

/** @type {(insurance: NonNullable<Box["insurance"]>) => (string | Node)[]} */
const drawInsurance = ({ stake, net }) => [
  gettext("Insurance"),
  " ",
  net ? drawNet(net) : showBrief(fromWire(stake)),
];
