/** Runs templates/nights/show/show.html through a whole night, with nobody at the keyboard. */

import { fillTheScreen, keepAwake } from "../../casino/js/awake.js";
import { lookOutForLoss } from "../../casino/js/loss.js";
import { fromWire, show } from "../../casino/js/money.js";
import { Connection } from "../../games/js/connection.js";
import { find, html, setText, whenSized } from "../../games/js/dom.js";
import { ServerTime } from "../../games/js/server-time.js";
import { drawClock } from "./clock.js";
import { Director, sceneCalled } from "./director.js";
import { Felts } from "./felts.js";
import { layOut, setWords } from "./fitting.js";
import { keepPlaybill } from "./playbill.js";
import { drawAwards, drawCeremony } from "./podium.js";
import { drawLists, drawTicket, isWinnerNew } from "./raffle.js";
import { drawBigWins, drawRanking } from "./ranking.js";
import { crownedAt, scenesFor } from "./running-order.js";

/** @import { Finale, Programme } from "./shapes.js" */

const TICK = 125;
const CONFETTI = 60;

const root = find(".show");
const page = /** @type {Record<string, string>} */ (root.dataset);
const offline = find(".offline");
const time = new ServerTime();
const felts = new Felts(sceneCalled("felt"));
const director = new Director(felts);
/** @type {Programme | null} */
let programme = null;

/** @param {Programme} news */
function take(news) {
  programme = news;
  const { stage, announcement, rank_by, finale } = news;
  page.stage = stage;
  find(".announcement").hidden = !announcement;
  setWords(find(".announcement"), announcement);
  drawRanking(news.ranking, rank_by);
  drawBigWins(news.big_wins);
  if (!finale) return;
  find(".donations").hidden = fromWire(finale.donations) === 0;
  setText(find(".donations b"), show(fromWire(finale.donations)));
  drawAwards(finale.awards, rank_by);
  if (finale.tombola) drawLists(finale.tombola, news.guests);
}

/** All that goes by the time. */
function tick() {
  if (!programme) return;
  const { finale } = programme;
  // If the casino's clock has been put back since the end, the ceremony is not yet to come.
  const now = finale && time.isAhead(finale.ended_at) ? Number.POSITIVE_INFINITY : time.now();
  felts.choice = offline.hidden ? programme.felts : [];
  keepPlaybill(programme.edition);
  drawClock(programme, now);
  director.direct(scenesFor(programme, now, isWinnerNew()));
  if (finale) celebrate(finale, now);
}

/** @type {(finale: Finale, now: number) => void} */
function celebrate(finale, now) {
  drawCeremony(finale.awards, now);
  /** @type {Record<string, boolean>} */
  const hasWinner = {
    podium: finale.awards.length > 0 && now >= crownedAt(finale),
    draw: finale.tombola !== null && drawTicket(finale.tombola),
  };
  root.classList.toggle("celebrating", hasWinner[director.scene] ?? false);
}

function scatterConfetti() {
  for (let count = 0; count < CONFETTI; count++) {
    const { style } = find(".confetti").appendChild(html("i"));
    for (const name of ["--across", "--pace", "--wait"])
      style.setProperty(name, String(Math.random()));
  }
}

new Connection(`/ws/show/${page.token}/`, {
  anonymous: true,
  onMessage(message) {
    if (message.now) time.set(message.now);
    if (message.type !== "show") return;
    offline.hidden = true;
    take(/** @type {Programme} */ (/** @type {unknown} */ (message)));
    tick();
  },
  onLost: () => (offline.hidden = false),
  onShutOut: () => location.replace(page.darkUrl),
}).open();

setInterval(tick, TICK);
whenSized(find(".wall"), () => layOut(root));
scatterConfetti();
lookOutForLoss(() => !offline.hidden);
root.addEventListener("click", fillTheScreen);
keepAwake();
