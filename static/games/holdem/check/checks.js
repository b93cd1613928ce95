/** "Check this round" for a hand of hold'em: its steps, in order. None touches the page. */
import { fill, gettext } from "../../../casino/js/i18n.js";
import { failed, unchecked } from "../../fairness/checks.js";
import { SEALED_VERSION } from "../../fairness/sealing.js";
import { checkOwn, checkSeals, checkShown } from "./cards.js";
import { checkCommitment, checkSeat, checkSeed } from "./noted.js";
import { isWhole, positionsIn } from "./record.js";
import { checkResult } from "./result.js";

/** @import { Finding, Step } from "../../fairness/checks.js" */
/** @import { Note } from "../../fairness/notebook.js" */
/** @import { HandRecord } from "./record.js" */

export const VERDICTS = {
  failed: gettext("This round does not check out. Keep its record, and show it to the staff."),
  unchecked: gettext("Nothing differs, but not everything could be checked here."),
  passed: gettext("Every step holds: the deck was sealed before your seed was sent."),
};

/**
 * @param {HandRecord} record
 * @param {{round: string, note?: Note, hole?: import("./cards.js").Hole}} known apart from the record;
 *   `hole` is what the round's page says that its viewer held
 * @returns {Promise<Step[]>}
 */
export async function checkRound(record, { round, note, hole }) {
  const obstacle = obstacleIn(record, round);
  if (obstacle) return [{ title: gettext("The record"), ...obstacle }];
  const positions = await positionsIn(record);
  const holes = [note?.hole, hole].flatMap((each) => (each ? [each] : []));
  // A void may be of a hand that could not be replayed, and its record then has no line-up.
  const wasDealt = record.void ? note?.hole && record.stacks.length > 0 : holes[0] || note?.lineUp;
  const dealtAt = holes.map(({ position }) => position);
  /** @type {[string, Finding | null][]} */
  const findings = [
    [gettext("The commitment"), checkCommitment(record, note)],
    [gettext("Your seed"), checkSeed(record, note)],
    [gettext("Your seat"), wasDealt ? checkSeat(record, note, dealtAt) : null],
    [gettext("The seals"), checkSeals(record)],
    [gettext("Your cards"), wasDealt ? checkOwn(record, positions, note?.hole, hole) : null],
    [gettext("The cards shown"), checkShown(record, positions)],
    [gettext("The result"), checkResult(record)],
  ];
  return findings.flatMap(([title, finding]) => (finding ? [{ title, ...finding }] : []));
}

/** @type {(record: HandRecord, round: string) => Finding | null} */
function obstacleIn(record, round) {
  if (record.version !== SEALED_VERSION) {
    return unchecked(gettext("It was drawn by a method that this page does not know."));
  }
  // The id goes into the deal, so a house that could change it could choose the cards.
  if (record.round !== round) {
    const text = gettext("It is the record of %(other)s, not of %(round)s.");
    return failed(fill(text, { other: record.round, round }));
  }
  return isWhole(record)
    ? null
    : failed(gettext("Its seals, seeds, cards or amounts are damaged."));
}
