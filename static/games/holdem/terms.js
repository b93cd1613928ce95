/** The blinds and the buy-in, wherever the page gives them. Staff may change them between hands. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { showBrief } from "../js/brief.js";
import { setText, whenChanged } from "../js/dom.js";

/** @import { Settings } from "../js/protocol.js" */

export const drawTerms = whenChanged((/** @type {Settings | null} */ settings) => {
  if (!settings) return;
  const [small, big, min, max] = ["small_blind", "big_blind", "min_buy_in", "max_buy_in"].map(
    (name) => showBrief(fromWire(settings[name])),
  );
  const terms = {
    "[data-blinds]": `${small} / ${big}`,
    "[data-buy-in]": fill(gettext("%(min)s to %(max)s"), { min, max }),
    "[data-least-buy-in]": fill(gettext("It takes at least %(least)s to buy in here."), {
      least: show(fromWire(settings.min_buy_in)),
    }),
  };
  for (const [selector, text] of Object.entries(terms)) {
    for (const place of document.querySelectorAll(selector)) setText(place, text);
  }
});
