/** Whether the seals are those committed to, and the cards those sealed. */
import { fill, gettext } from "../../../casino/js/i18n.js";
import { failed, passed, unchecked } from "../../fairness/checks.js";
import { commitmentToSeals, seal } from "../../fairness/sealing.js";
import { shownIn } from "./record.js";

/** @import { Finding } from "../../fairness/checks.js" */
/** @import { Note } from "../../fairness/notebook.js" */
/** @import { HandRecord, Opened, Positions } from "./record.js" */

/** @typedef {{position: number, cards: string[], salts: string[]}} Hole */

/** @type {(record: HandRecord) => Finding} */
export function checkSeals({ seals, commitment }) {
  const digest = commitmentToSeals(seals);
  /** @type {[string, string]} */
  const workedOut = [gettext("The SHA-256 of the seals, worked out here"), digest];
  if (digest === commitment.toLowerCase()) {
    return passed(gettext("They are the 52 to which the record commits."), { values: [workedOut] });
  }
  return failed(gettext("They are not those to which the record commits."), {
    values: [workedOut, [gettext("In the record"), commitment]],
  });
}

/**
 * Nothing, if there is nothing to check.
 * @type {(record: HandRecord, positions: Positions) => Finding | null}
 */
export function checkShown(record, positions) {
  const shown = shownIn(record, positions);
  const spare = Object.keys(record.salts ?? {}).find(
    (card) => !shown.some((each) => each.card === card),
  );
  const fault = faultAmong(shown, record.seals);
  if (fault) return fault;
  if (spare) {
    return failed(
      fill(gettext("There is a salt for %(card)s, which is not shown."), { card: spare }),
    );
  }
  if (shown.length === 0) return null;
  return passed(
    gettext("Each was sealed at the position that the seeds chose for it, and none comes twice."),
  );
}

/**
 * @param {HandRecord} record
 * @param {Positions} positions
 * @param {Note["hole"]} noted the player's, if this browser saw them dealt
 * @param {Hole} [hole] the player's, as the page has them
 * @returns {Finding}
 */
export function checkOwn(record, positions, noted, hole) {
  if (!(noted || hole)) return unchecked(gettext("This browser has no note of your cards."));
  if (noted) {
    const sealed = (positions.holes[noted.position] ?? []).map((at) => record.seals[at]);
    if (sealed.join() !== noted.seals.join() || (hole && hole.position !== noted.position)) {
      return failed(
        gettext("The two that this browser was dealt are not those sealed for your seat."),
      );
    }
  }
  if (hole) {
    const { position: seat, cards, salts } = hole;
    const places = positions.holes[seat] ?? [];
    const own = cards.map((card, nth) => ({ position: places[nth], card, salt: salts[nth] }));
    const others = shownIn(record, positions).filter(({ position }) => !places.includes(position));
    const fault = faultAmong(own, record.seals, others);
    if (fault) return fault;
  }
  return passed(
    noted
      ? gettext(
          "The two that this browser was dealt were sealed at the positions that the seeds chose for your seat.",
        )
      : gettext(
          "The two on this page were sealed at the positions that the seeds chose for your seat. This browser did not see them dealt.",
        ),
  );
}

/** @type {(opened: Opened[], seals: string[], beside?: Opened[]) => Finding | null} */
function faultAmong(opened, seals, beside = []) {
  const seen = new Set(beside.map(({ card }) => card));
  for (const { position, card, salt } of opened) {
    if (seen.has(card)) return failed(fill(gettext("%(card)s comes twice."), { card }));
    if (!salt) return failed(fill(gettext("%(card)s is shown without its salt."), { card }));
    if (seal(salt, card) !== seals[position]) {
      const text = gettext("%(card)s and its salt do not give seal %(position)s.");
      return failed(fill(text, { card, position: position ?? "—" }));
    }
    seen.add(card);
  }
  return null;
}
