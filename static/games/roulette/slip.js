/** What the slip says at roulette. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { show } from "../../casino/js/money.js";
import { oddsOf, pocketName, spotName } from "./names.js";
import { covers } from "./rules.js";

/** @import { Words } from "../spots/slip.js" */

/** @type {Words} */
export const SLIP = {
  spotName,
  noteOn: oddsOf,
  resultName: ({ pocket }) => pocketName(pocket),
  lastResult: gettext("Last number"),
  reasonFor({ spot, stake, net }, { pocket }) {
    const values = { stake: show(stake), odds: oddsOf(spot) };
    if (covers(spot, pocket)) return fill(gettext("%(stake)s at %(odds)s"), values);
    return fill(
      net > -stake ? gettext("%(stake)s, half back on zero") : gettext("%(stake)s, missed"),
      values,
    );
  },
};
