/** Whether a record's actions and cards give its nets. */
import { fill, gettext } from "../../../casino/js/i18n.js";
import { fromWire, showSigned } from "../../../casino/js/money.js";
import { failed, passed, unchecked } from "../../fairness/checks.js";
import { Betting } from "./betting.js";
import { netsOf } from "./pots.js";
import { strength } from "./ranking.js";
import { BOARD_CARDS } from "./record.js";

/** @import { Finding } from "../../fairness/checks.js" */
/** @import { HandRecord } from "./record.js" */

const RULE_SETS = ["no-limit"];

/** @type {(record: HandRecord) => Finding} */
export function checkResult(record) {
  if (record.void) return checkVoid(record);
  const { rules, stacks, blinds, actions = [], holes = [], board = [] } = record;
  if (!RULE_SETS.includes(rules)) {
    return unchecked(gettext("This page does not know the round’s rule set."));
  }
  const betting = new Betting(stacks.map(fromWire), blinds.map(fromWire));
  for (const [at, action] of actions.entries()) {
    if (betting.take(action)) continue;
    const text = gettext("The rules do not allow action %(number)s, “%(action)s”.");
    return failed(fill(text, { number: at + 1, action }));
  }
  if (!betting.isOver) return failed(gettext("The actions run out before the end."));

  const stillIn = betting.players.flatMap(({ hasFolded }, at) => (hasFolded ? [] : [at]));
  const isShowdown = stillIn.length > 1;
  if (isShowdown && (board.length < BOARD_CARDS || stillIn.some((at) => !holes[at]))) {
    return failed(gettext("A showdown needs the whole board, and each hand that is still in."));
  }
  const worth = (/** @type {number} */ at) => {
    return isShowdown ? strength([...(holes[at] ?? []), ...board]) : 0;
  };
  const nets = netsOf(betting.players, new Map(stillIn.map((at) => [at, worth(at)])));
  return compareNets(record.net.map(fromWire), nets);
}

/** @type {(recorded: number[], nets: number[]) => Finding} */
function compareNets(recorded, nets) {
  const at = nets.findIndex((net, place) => net !== recorded[place]);
  if (at < 0) {
    return passed(
      gettext(
        "Played again by the rules, the betting and the cards give each recorded gain and loss.",
      ),
    );
  }
  const text = gettext(
    "Player %(place)s from the button’s left has %(recorded)s in the record, but the rules give %(net)s.",
  );
  return failed(
    fill(text, { place: at + 1, recorded: showSigned(recorded[at]), net: showSigned(nets[at]) }),
  );
}

/** @type {(record: HandRecord) => Finding} */
function checkVoid({ net, holes = [], board = [] }) {
  if (board.length > 0 || holes.some(Boolean)) {
    return failed(gettext("The round is void, yet it has a result."));
  }
  if (net.some((amount) => amount !== "0.00")) {
    return failed(gettext("The round is void, yet not every stake went back."));
  }
  return passed(gettext("The round is void: it has no result, and nobody won or lost."));
}
