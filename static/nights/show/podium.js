/** The podium, from third place to first, and the prizes below it. All by the server's time. */

import { setFitted } from "../../casino/js/fitting.js";
import { gettext } from "../../casino/js/i18n.js";
import { find, html, svg, whenChanged } from "../../games/js/dom.js";
import { sceneCalled } from "./director.js";
import { fitted, layOut, setWords } from "./fitting.js";
import { medal, showScore } from "./ranking.js";
import { PODIUM_PLACES } from "./running-order.js";

/** @import { Award } from "./shapes.js" */

/** A place is called this long before it is told. */
const DRUM_ROLL = 3000;
const LAST_DRUM_ROLL = 4500;
/** With more than this on one step, all the steps are lower. */
const CROWD = 12;
const NAMES_ON_A_STEP = 48;
const NAMES_ON_A_LINE = 4;

/** @type {(name: string, attributes?: Record<string, string>) => SVGElement} */
const drawing = (name, attributes) =>
  svg("svg", { "aria-hidden": "true", ...attributes }, svg("use", { href: `#${name}` }));

/** @type {(place: number, who: HTMLElement, prize: string) => HTMLElement} */
export const prizeLine = (place, who, prize) =>
  html("li", {}, medal(place), who, fitted("prize", prize));

export const drawAwards = whenChanged(
  (/** @type {Award[]} */ awards, /** @type {string} */ rankBy) => {
    const steps = awards.filter(({ place }) => place <= PODIUM_PLACES);
    find(".steps").classList.toggle(
      "crowded",
      steps.some(({ nicknames }) => nicknames.length > CROWD),
    );
    find(".steps").replaceChildren(...steps.map((award) => drawStep(award, rankBy)));
    find(".roll", sceneCalled("prizes")).replaceChildren(
      ...awards.slice(steps.length).flatMap(linesOf),
    );
    layOut(find(".wall"));
  },
);

/** @type {(award: Award, rankBy: string) => HTMLElement} */
function drawStep({ place, nicknames, score, prize }, rankBy) {
  const names = html(
    "ul",
    { "data-per-page": NAMES_ON_A_STEP },
    ...nicknames.map((nickname) => setFitted(html("li"), nickname)),
  );
  const crown = place === 1 ? [drawing("crown", { class: "crown" })] : [];
  const step = html(
    "li",
    { "data-place": place },
    html("div", { class: "standing" }, html("div", { "data-fit": "" }, ...crown, names)),
    html(
      "div",
      { class: "step" },
      html("p", { class: "wreath" }, drawing("wreath"), html("span", {}, String(place))),
      fitted("score", showScore(score, rankBy)),
      fitted("prize", prize),
    ),
  );
  const room = Math.min(Math.sqrt(nicknames.length), 3) + (place === 1 ? 0.15 : 0);
  step.style.setProperty("--room", String(room));
  return step;
}

/** A large tie takes several lines. */
const linesOf = (/** @type {Award} */ { place, nicknames, prize }) =>
  Array.from({ length: Math.ceil(nicknames.length / NAMES_ON_A_LINE) }, (_, line) => {
    const names = nicknames.slice(line * NAMES_ON_A_LINE, (line + 1) * NAMES_ON_A_LINE);
    return prizeLine(place, fitted("who", names.join(" · ")), prize);
  });

/** @type {(awards: Award[], now: number) => void} */
export function drawCeremony(awards, now) {
  const steps = awards.filter(({ place }) => place <= PODIUM_PLACES);
  const next = steps.filter(({ shown_at }) => shown_at > now).pop();
  const awaited = next && next.shown_at - now <= (next.place === 1 ? LAST_DRUM_ROLL : DRUM_ROLL);
  for (const award of steps) {
    const { classList } = find(`.steps > [data-place="${award.place}"]`);
    classList.toggle("told", award.shown_at <= now);
    classList.toggle("awaited", Boolean(awaited) && award === next);
  }
  const latest = awaited ? next : steps.find(({ shown_at }) => shown_at <= now);
  setWords(find(".podium h2"), captionFor(steps, latest, Boolean(next)));
}

/** @type {(steps: Award[], called: Award | undefined, isUnderWay: boolean) => string} */
function captionFor(steps, called, isUnderWay) {
  if (!steps.length) return gettext("Nobody placed a bet, so there is no podium");
  if (!called) return gettext("Play is over. And now, the podium");
  if (!isUnderWay) return gettext("Tonight’s winners");
  const calls = [
    gettext("And in first place…"),
    gettext("In second place…"),
    gettext("In third place…"),
  ];
  return calls[called.place - 1];
}
