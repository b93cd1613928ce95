/** Keeps the raffle's page current, and says what this browser has noted for its check. */
import { gettext } from "../../casino/js/i18n.js";
import { holdStill } from "../../casino/js/still.js";
import { find, setText } from "../../games/js/dom.js";
import { follow, page, redraw } from "./live.js";
import { noteOn } from "./notes.js";

const WITH_MORE_TO_SHOW = ["over", "drawn"]; // the entries, and then the check

function drawNote() {
  /** @type {HTMLElement | null} */
  const notice = page.querySelector("[data-noted]");
  if (!notice) return;
  const { commitment, entries } = noteOn(`${page.dataset.night}-raffle`);
  notice.hidden = !commitment;
  setText(
    notice,
    entries
      ? gettext(
          "This browser has noted the commitment and the entries. After the draw, it can check them.",
        )
      : gettext(
          "This browser has noted the commitment. To note the entries too, it needs one of the night’s pages open between the end and the draw.",
        ),
  );
}

follow(({ stage, raffle }) => {
  if (stage !== page.dataset.stage && WITH_MORE_TO_SHOW.includes(stage)) location.reload();
  else holdStill(() => redraw(find("[data-winners]", page), raffle));
});
addEventListener("raffle-noted", drawNote);
drawNote();
