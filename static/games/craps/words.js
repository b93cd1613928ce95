/** What the croupier says of a roll, of the shooter and of a closed spot. */
import { fill, gettext, ngettext } from "../../casino/js/i18n.js";
import { spotName } from "./names.js";
import { layout, numberOf, sumOf } from "./rules.js";

/** @import { Table } from "../js/table.js" */
/** @import { Point } from "./rules.js" */

/** @typedef {Record<string, any>} Rolled a result's `dice`, `point` and `next_point` */

/** @type {(roll: Rolled) => string} */
export function rollName({ dice, point, next_point }) {
  const total = sumOf(dice);
  if (point && next_point) {
    return `${total} · ${fill(gettext("The point is still %(point)s"), { point })}`;
  }
  if (next_point) return fill(gettext("%(point)s becomes the point"), { point: next_point });
  if (total === point) return `${total} · ${gettext("The point is made")}`;
  return point ? gettext("Seven out") : `${total} · ${gettext("No point yet")}`;
}

/** @type {(roll: Rolled) => string} */
export const sumInWords = ({ dice: [first, second] }) =>
  fill(gettext("%(first)s and %(second)s make %(total)s"), {
    first,
    second,
    total: first + second,
  });

/** @type {(table: Table) => boolean} */
export const isShooter = ({ player, state }) => player !== null && state.view.shooter === player;

/** @type {(table: Table) => boolean} */
export const isEnding = ({ state }) => Boolean(state.closing || state.last_orders);

/** @type {(table: Table) => string} */
export function shooterLine(table) {
  const { view, you, seats } = table.state;
  if (view.shooter === undefined) return "";
  if (view.shooter === null) {
    if (Object.keys(view.spots ?? {}).length) return gettext("The croupier has the dice");
    return table.takesBets ? gettext("The first to bet gets the dice") : "";
  }
  if (!isShooter(table)) return fill(gettext("Shooter: %(player)s"), { player: view.shooter });
  if (table.phase !== "betting") return gettext("You are the shooter");
  if (!you.ready) return gettext("You shoot: tap the dice");
  const count = seats.count - seats.ready;
  if (count < 1) return gettext("You are the shooter");
  const words = ngettext(
    "Waiting for %(count)s player, or the clock",
    "Waiting for %(count)s players, or the clock",
    count,
  );
  return fill(words, { count });
}

/**
 * Nothing, for a spot that takes a bet from a player with these stakes.
 * @type {(spot: string, point: Point, stakes: Map<string, number>) => string}
 */
export function whyClosed(spot, point, stakes) {
  const { kind, number, behind } = layout.spots[spot];
  const [isOnTheLine, isComing] = [kind.endsWith("pass"), kind.endsWith("come")];
  let words = "";
  if (isOnTheLine && point) {
    words = gettext("%(spot)s takes bets only while there is no point.");
  } else if (isComing && number) {
    words = gettext("%(spot)s takes no bets: only the dice move one there.");
  } else if ((isComing && !point) || (behind && !numberOf(spot, point))) {
    words = gettext("%(spot)s takes bets only while there is a point.");
  } else if (behind && !stakes.has(behind)) {
    words = gettext("%(spot)s goes behind a bet of yours, and you have none there.");
  }
  return fill(words, { spot: spotName(spot) });
}
