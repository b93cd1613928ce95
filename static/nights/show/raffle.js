/** The raffle. The page is told a winner only once the host has revealed them. */

import { fill, gettext, ngettext } from "../../casino/js/i18n.js";
import { find, html, setText, whenChanged } from "../../games/js/dom.js";
import { SUSPENSE } from "../suspense.js";
import { sceneCalled } from "./director.js";
import { fitted, layOut, setWords } from "./fitting.js";
import { prizeLine } from "./podium.js";
import { lessMotion } from "./ranking.js";
import { APPLAUSE } from "./running-order.js";

/** @import { Tombola } from "./shapes.js" */

const figures = new Intl.NumberFormat(document.documentElement.lang);

/** @type {number | null} */
let revealed = null;
let revealedAt = Number.NEGATIVE_INFINITY;

export const isWinnerNew = () => performance.now() - revealedAt < APPLAUSE;

export const drawLists = whenChanged(
  (/** @type {Tombola} */ tombola, /** @type {number} */ guests) => {
    const { entries, tickets, seed, prizes, drawn, done } = tombola;
    if (revealed !== null && drawn.length > revealed) revealedAt = performance.now();
    revealed = drawn.length;

    const counts = [
      fill(ngettext("%(count)s guest", "%(count)s guests", guests), {
        count: figures.format(guests),
      }),
      fill(ngettext("%(count)s raffle ticket", "%(count)s raffle tickets", tickets), {
        count: figures.format(tickets),
      }),
      fill(ngettext("%(count)s prize", "%(count)s prizes", prizes.length), {
        count: prizes.length,
      }),
    ];
    setText(find(".subtitle", sceneCalled("entries")), counts.join(" · "));
    find(".stubs").replaceChildren(
      ...entries.map((entry) =>
        html(
          "li",
          {},
          fitted("nickname", entry.player),
          fitted("count", `×${figures.format(entry.tickets)}`),
        ),
      ),
    );

    const winnerOf = (/** @type {number} */ at) =>
      at < drawn.length
        ? fitted("who", drawn[at])
        : fitted("who nobody", gettext("No winner: nobody was left in the draw"));
    const lines = done ? prizes.map((prize, at) => prizeLine(at + 1, winnerOf(at), prize)) : [];
    find(".roll", sceneCalled("winners")).replaceChildren(...lines);
    for (const name of ["draw", "winners"]) {
      setWords(
        find(".seed", sceneCalled(name)),
        seed ? fill(gettext("The room’s seed: %(seed)s"), { seed }) : "",
      );
    }
    layOut(find(".wall"));
  },
);

/**
 * Called several times a second, which is what shuffles the names.
 * @param {Tombola} tombola
 * @returns {boolean} whether the ticket has a winner's name on it
 */
export function drawTicket({ entries, prizes, drawn, done }) {
  const scene = sceneCalled("draw");
  const number = Math.max(drawn.length, 1);
  const isShuffling = !lessMotion.matches && performance.now() - revealedAt < SUSPENSE;
  const isWon = drawn.length > 0 && !isShuffling;
  const anyone = entries[Math.floor(Math.random() * entries.length)];
  scene.classList.toggle("shuffling", isShuffling);
  scene.classList.toggle("won", isWon);
  find(".winner", scene).setAttribute("aria-busy", String(isShuffling));
  setText(
    find(".subtitle", scene),
    fill(gettext("Prize %(number)s of %(count)s"), { number, count: prizes.length }),
  );
  setText(find(".counterfoil", scene), String(number));
  setWords(find(".prize", scene), prizes[number - 1]);
  setWords(find(".winner", scene), isShuffling ? anyone.player : (drawn[number - 1] ?? "?"));
  const next = done
    ? gettext("Nobody is left for the other prizes")
    : fill(gettext("Next: %(prize)s"), { prize: prizes[number] ?? "" });
  setWords(find(".next", scene), isWon && number < prizes.length ? next : "");
  return isWon;
}
