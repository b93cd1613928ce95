/** On a phone, what is not needed for play lies below the felt. A switch goes there and back. */
import { find } from "./dom.js";

export function mountPlayArea() {
  const [area, toggle] = [find(".play-area"), find("[data-more]")];
  const isAway = () => area.scrollTop > 0;
  area.addEventListener("scroll", () => toggle.setAttribute("aria-pressed", String(isAway())));
  toggle.addEventListener("click", () =>
    area.scrollTo({ top: isAway() ? 0 : find(".felt").offsetHeight }),
  );
}

/** For the moment at which the player must see the game, wherever they have scrolled to. */
export const showFelt = () => find(".play-area").scrollTo({ top: 0 });

/** For the player's own turn, when the chat too must give way. */
export function callToTable() {
  showFelt();
  document.dispatchEvent(new Event("called-to-table"));
}
