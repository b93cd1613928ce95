/** What the croupier says: what the table waits for, whose turn it is, and who has won. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { briefName, showBrief } from "../js/brief.js";
import { verdictOn } from "../js/outcome.js";
import { fitNames } from "./fitting.js";
import { potName, winningHand } from "./names.js";
import { inTheMiddle } from "./picture.js";
import { sentence, whoWins } from "./words.js";

/** @import { Call } from "../js/shell.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Shorten } from "./fitting.js" */
/** @import { Scene } from "./shapes.js" */

/** @type {(table: Table, scene: Scene) => Call} */
export function call(table, scene) {
  if (table.phase === "waiting") return waiting(scene);
  const { asked, you, pots, players } = scene;
  const number = pots.findIndex(({ award }) => award);
  if (number >= 0) return awarding(table, scene, number);
  if (asked && asked.seat === you?.seat) {
    const words = asked.call ? gettext("%(call)s to call · Pot %(pot)s") : gettext("Pot %(pot)s");
    const amounts = { call: showBrief(asked.call), pot: showBrief(inTheMiddle(scene)) };
    return { headline: gettext("Your turn"), detail: fill(words, amounts) };
  }
  const detail =
    fitNames("detail", players, (shorten) => latestNews(scene, shorten)) ??
    latestNews(scene, briefName);
  const speaker = players.find(({ seat }) => seat === asked?.seat);
  if (speaker) {
    const turn = (/** @type {Shorten} */ shorten) =>
      fill(gettext("%(player)s’s turn"), { player: shorten(speaker.player) });
    return { headline: fitNames("headline", players, turn) ?? turn(briefName), detail };
  }
  const isShowdown = players.some(({ shown }) => shown);
  return { headline: isShowdown ? gettext("Showdown") : gettext("Dealing…"), detail };
}

/** @type {(scene: Scene) => Call} */
function waiting({ sitters, yourSeat }) {
  const headline = gettext("Waiting for players");
  const able = sitters.filter(({ stack, sittingOut }) => stack && !sittingOut);
  if (yourSeat?.sittingOut) return { headline, detail: gettext("You are sitting out") };
  if (yourSeat?.stack) {
    return { headline, detail: gettext("One more, and the cards are dealt") };
  }
  if (able.length === 0) return { headline, detail: gettext("A hand needs two players") };
  const player = briefName(able[0].player);
  return { headline, detail: fill(gettext("%(player)s is ready to play"), { player }) };
}

/** @type {(table: Table, scene: Scene, number: number) => Call} */
function awarding({ finished }, { pots, isOver, you, players }, number) {
  const { amount, award } = /** @type {Required<Scene["pots"][0]>} */ (pots[number]);
  /** @type {(line: "headline" | "detail", before?: string) => string} */
  const wins = (line, before = "") =>
    fitNames(line, players, (shorten) => before + whoWins(award, amount, shorten)) ??
    `${potName(number, pots.length)}: ${show(amount)}`;
  const net = isOver && you ? finished?.you.net : undefined;
  const ofPot = pots.length > 1 ? `${potName(number, pots.length)}: ` : "";
  if (net !== undefined && fromWire(net) > 0) {
    const own = pots.find((pot) => pot.award?.takers.some(({ player }) => player === you?.player));
    return { headline: verdictOn(net), detail: winningHand(own?.award ?? award) };
  }
  if (net !== undefined && you && !you.folded) {
    return { headline: verdictOn(net), detail: wins("detail", ofPot) };
  }
  return { headline: wins("headline"), detail: ofPot + winningHand(award) };
}

/** @type {(scene: Scene, shorten: Shorten) => string} */
function latestNews({ told, pots }, shorten) {
  const last = told.filter(({ type }) => type !== "gathered").pop();
  return last ? sentence({ ...last, player: shorten(last.player ?? "") }, pots) : "";
}
