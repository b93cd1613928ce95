/** The checks of a round's record, each with its outcome in words. None touches the page. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { Chance, commitmentTo, METHOD_VERSION } from "./chance.js";

/** @import { Note } from "./notebook.js" */

/**
 * @typedef {{version: number, round: string, commitment: string, secret: string, seeds: string[],
 *   net: string[], void?: boolean} & Record<string, any>} RoundRecord
 *
 * @typedef {object} Redraw what a game's redraw.js exports
 * @property {(record: RoundRecord) => string[]} recorded what chance gave, if the record is true
 * @property {(record: RoundRecord, chance: Chance) => Promise<string[] | null>} redraw the same,
 *   drawn again; null under rules that it does not know
 * @property {(drawn: string[]) => string} agreement says that the two are the same
 * @property {(place: number, recorded: string, drawn: string) => string} difference from place 1
 * @property {(drawn: string[]) => Element} [picture]
 *
 * @typedef {object} Finding
 * @property {"passed" | "failed" | "unchecked"} outcome
 * @property {string} text
 * @property {[string, string][]} [values] the evidence, each with its name
 * @property {Element} [picture]
 *
 * @typedef {Finding & {title: string}} Step
 */

const HEX_32 = /^[0-9a-f]{64}$/i;
const NOTHING = "—";

/** @type {(outcome: Finding["outcome"]) => (text: string, more?: Partial<Finding>) => Finding} */
const finding = (outcome) => (text, more) => ({ outcome, text, ...more });
export const [passed, failed, unchecked] = [finding("passed"), finding("failed"), finding("unchecked")];

/**
 * @param {RoundRecord} record
 * @param {{round: string, note?: Note, game?: Redraw}} known apart from the record
 * @returns {Promise<Step[]>}
 */
export async function checkRound(record, { round, note, game }) {
  const obstacle = obstacleIn(record, round);
  if (obstacle) return [{ title: gettext("The record"), ...obstacle }];
  return [
    { title: gettext("The commitment"), ...checkSeen(record, note) },
    { title: gettext("Your seed"), ...checkSeed(record, note) },
    { title: gettext("The secret"), ...checkSecret(record) },
    { title: gettext("The draw"), ...(await checkDraw(record, game)) },
  ];
}

/** @type {(record: RoundRecord, round: string) => Finding | null} */
export function obstacleIn(record, round) {
  if (record.version !== METHOD_VERSION) {
    return unchecked(gettext("It was drawn by a method that this page does not know."));
  }
  // The id goes into the draw, so a house that could change it could choose the result.
  if (record.round !== round) {
    const text = gettext("It is the record of %(other)s, not of %(round)s.");
    return failed(fill(text, { other: record.round, round }));
  }
  const isWhole =
    [record.secret, record.commitment].every((hex) => HEX_32.test(hex)) &&
    [record.seeds, record.net].every(Array.isArray);
  return isWhole ? null : failed(gettext("Its secret, commitment, seeds or payouts are damaged."));
}

/** @type {(record: RoundRecord, note?: Note) => Finding} */
function checkSeen({ commitment }, note) {
  if (!note) {
    return unchecked(
      gettext(
        "This browser has no note of seeing one before a bet in this round, so there is nothing to compare the record’s with.",
      ),
    );
  }
  const when = note.isAlone ? gettext("Seen before your seed was sent") : gettext("Seen before your bet");
  const seen = [when, note.commitment];
  if (note.commitment === commitment.toLowerCase()) {
    return passed(gettext("The record has the commitment that this browser saw."), {
      values: [seen],
    });
  }
  return failed(gettext("The record’s commitment is not the one that this browser saw."), {
    values: [seen, [gettext("In the record"), commitment]],
  });
}

/** @type {(record: RoundRecord, note?: Note) => Finding} */
function checkSeed({ seeds }, note) {
  if (!note?.seed) return unchecked(gettext("This browser has no note of sending a seed."));
  const how = note.isAlone ? gettext("Sent for your standing bets") : gettext("Sent with your bet");
  const sent = { values: [[how, note.seed]] };
  if (seeds.includes(note.seed)) return passed(gettext("It is among the round’s seeds."), sent);
  if (!note.accepted) {
    const text = note.isAlone
      ? gettext("This browser never heard that your seed was accepted.")
      : gettext("This browser never heard that your bet was accepted.");
    return unchecked(text, sent);
  }
  return failed(
    gettext(
      "It is missing from the round’s seeds. That is right only if you had already bet in this round from another browser.",
    ),
    sent,
  );
}

/** @type {(record: RoundRecord) => Finding} */
export function checkSecret({ secret, commitment }) {
  const digest = commitmentTo(secret);
  const workedOut = [gettext("The secret’s SHA-256, worked out here"), digest];
  if (digest === commitment.toLowerCase()) {
    return passed(gettext("It is the secret to which the record commits."), {
      values: [workedOut],
    });
  }
  return failed(gettext("It is not the secret to which the record commits."), {
    values: [workedOut, [gettext("In the record"), commitment]],
  });
}

/** @type {(record: RoundRecord, game?: Redraw) => Promise<Finding>} */
async function checkDraw(record, game) {
  if (!game) return unchecked(gettext("This page cannot redo this game’s draw."));
  const recorded = game.recorded(record);
  if (record.void) return checkVoid(record, recorded);
  const drawn = await game.redraw(record, new Chance(record));
  if (!drawn) return unchecked(gettext("This page does not know the round’s rule set."));

  const picture = game.picture?.(drawn);
  const longer = drawn.length > recorded.length ? drawn : recorded;
  const at = longer.findIndex((_, place) => recorded[place] !== drawn[place]);
  if (at < 0) return passed(game.agreement(drawn), { picture });
  const difference = game.difference(at + 1, recorded[at] ?? NOTHING, drawn[at] ?? NOTHING);
  return failed(difference, { picture });
}

/** @type {(record: RoundRecord, recorded: string[]) => Finding} */
function checkVoid({ net }, recorded) {
  if (recorded.length > 0) return failed(gettext("The round is void, yet it has a result."));
  if (net.some((amount) => amount !== "0.00")) {
    return failed(gettext("The round is void, yet not every stake went back."));
  }
  return passed(gettext("The round is void: it has no result, and nobody won or lost."));
}
