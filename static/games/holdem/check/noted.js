/** A record against what this browser noted before the deal. Without a note, nothing is claimed. */
import { fill, gettext } from "../../../casino/js/i18n.js";
import { failed, passed, unchecked } from "../../fairness/checks.js";

/** @import { Finding } from "../../fairness/checks.js" */
/** @import { Note } from "../../fairness/notebook.js" */
/** @import { HandRecord } from "./record.js" */

const notThere = () =>
  unchecked(
    gettext("This browser has no note from before the deal, so there is nothing to compare."),
  );

/** @type {(record: HandRecord, note?: Note) => Finding} */
export function checkCommitment({ commitment }, note) {
  if (!note?.commitment) return notThere();
  /** @type {[string, string]} */
  const seen = [gettext("Seen before the deal"), note.commitment];
  if (note.commitment === commitment.toLowerCase()) {
    return passed(gettext("The record has the commitment that this browser saw."), {
      values: [seen],
    });
  }
  return failed(gettext("The record’s commitment is not the one that this browser saw."), {
    values: [seen, [gettext("In the record"), commitment]],
  });
}

/** @type {(record: HandRecord, note?: Note) => Finding} */
export function checkSeed({ seeds }, note) {
  if (!note?.seed) return unchecked(gettext("This browser has no note of sending a seed."));
  /** @type {Partial<Finding>} */
  const sent = { values: [[gettext("Sent for this hand"), note.seed]] };
  if (seeds.includes(note.seed)) return passed(gettext("It is among the round’s seeds."), sent);
  if (note.accepted)
    return failed(gettext("The table accepted it, yet it is not among the seeds."), sent);
  return unchecked(
    gettext(
      "It is not among the seeds, and the table never said that it was accepted. It may have come too late for the deal, or after one from another device.",
    ),
    sent,
  );
}

/**
 * Whoever could change the seats after the seeds could choose who gets which cards.
 * @param {HandRecord} record
 * @param {Note | undefined} note
 * @param {number[]} dealtAt the positions that the player's cards are said to be of
 * @returns {Finding}
 */
export function checkSeat({ stacks }, note, dealtAt) {
  if (!note?.lineUp) return notThere();
  const { position, stacks: noted } = note.lineUp;
  if (String(noted) !== String(stacks)) {
    return failed(
      gettext(
        "The record’s players and their chips are not those that this browser saw before the deal.",
      ),
    );
  }
  const seat = { place: position + 1, players: noted.length };
  if (dealtAt.length === 0) return unchecked(gettext("This browser has no note of your cards."));
  if (dealtAt.some((at) => at !== position)) {
    const text = gettext(
      "Before the deal you were player %(place)s of %(players)s from the button’s left, but you got another seat’s cards.",
    );
    return failed(fill(text, seat));
  }
  const text = gettext(
    "You were dealt in as player %(place)s of %(players)s from the button’s left, as this browser saw before the deal.",
  );
  return passed(fill(text, seat));
}
