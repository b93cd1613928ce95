/** The checks of a raffle's record, for games/fairness/main.js. The twin of raffle_draw.py. */
import { fill, gettext, ngettext } from "../../casino/js/i18n.js";
import { Chance } from "../../games/fairness/chance.js";
import { checkSecret, failed, obstacleIn, passed, unchecked } from "../../games/fairness/checks.js";
import { noteOn } from "./notes.js";

/** @import { Finding, RoundRecord, Step } from "../../games/fairness/checks.js" */
/** @import { Entry, RaffleNote } from "./notes.js" */

/** @typedef {RoundRecord & {entries: Entry[], prizes: string[], winners: string[]}} RaffleRecord */

const MOST_TICKETS = 2 ** 32;
const ERASED = /^#\d+$/;
const NOTHING = "—";

export const VERDICTS = {
  failed: gettext("This raffle does not check out. Keep its record, and show it to the host."),
  unchecked: gettext("Nothing differs, but not everything could be checked here."),
  passed: gettext(
    "Every step holds: these winners follow from the secret, the entries and the seed.",
  ),
};

/** @type {(record: RaffleRecord, known: {round: string}) => Promise<Step[]>} */
export async function checkRound(record, { round }) {
  const obstacle = isWhole(record)
    ? obstacleIn({ ...record, net: [] }, round) // a raffle has no payouts
    : failed(gettext("Its entries, prizes or winners are damaged."));
  if (obstacle) return [{ title: gettext("The record"), ...obstacle }];
  const note = noteOn(round);
  return [
    { title: gettext("The commitment"), ...checkCommitment(record, note) },
    { title: gettext("The entries"), ...checkEntries(record, note) },
    { title: gettext("The secret"), ...checkSecret(record) },
    { title: gettext("The draw"), ...(await checkDraw(record)) },
  ];
}

/** @type {(entries: Entry[]) => number} */
const ticketsOf = (entries) => entries.reduce((sum, { tickets }) => sum + tickets, 0);

/** @type {(record: RaffleRecord) => boolean} */
const isWhole = ({ entries, prizes, winners }) =>
  [entries, prizes, winners].every(Array.isArray) &&
  entries.every((entry) => Number.isInteger(entry?.tickets) && entry.tickets > 0) &&
  ticketsOf(entries) <= MOST_TICKETS;

/** @type {(record: RaffleRecord, note: RaffleNote) => Finding} */
function checkCommitment({ commitment }, note) {
  if (!note.commitment) return unchecked(gettext("This browser did not see one before the draw."));
  /** @type {[string, string]} */
  const seen = [gettext("Noted here"), note.commitment];
  if (note.commitment !== commitment.toLowerCase()) {
    return failed(gettext("The record’s commitment is not the one that this browser saw."), {
      values: [seen, [gettext("In the record"), commitment]],
    });
  }
  const values = [seen];
  return note.wasRunning
    ? passed(gettext("It is the one that this browser saw while the night was on."), { values })
    : unchecked(gettext("This browser saw it before the draw, but not while the night was on."), {
        values,
      });
}

/** @type {(record: RaffleRecord, note: RaffleNote) => Finding} */
function checkEntries({ entries, prizes }, { entries: noted, prizes: notedPrizes = [] }) {
  if (!noted) {
    return unchecked(
      gettext("This browser did not see them between the night’s end and the draw."),
    );
  }
  const at = firstDifference(noted, entries, isSameEntry);
  if (at >= 0) {
    const text = gettext(
      "Entry %(number)s is not the one that this browser noted before the draw.",
    );
    return failed(
      fill(text, { number: at + 1 }),
      compared(inWords(noted[at]), inWords(entries[at])),
    );
  }
  if (firstDifference(notedPrizes, prizes, Object.is) >= 0) {
    const text = gettext("The prizes are not those that this browser noted before the draw.");
    return failed(text, compared(notedPrizes.join(", "), prizes.join(", ")));
  }
  const same = gettext("They and the prizes are those that this browser noted before the draw.");
  const erased = entries.filter(({ player }, place) => player !== noted[place].player).length;
  const since = ngettext(
    "%(count)s guest has since been erased, and goes by a number.",
    "%(count)s guests have since been erased, and go by numbers.",
    erased,
  );
  return passed(erased ? `${same} ${fill(since, { count: erased })}` : same);
}

/** @type {(noted: Entry, recorded: Entry) => boolean} */
const isSameEntry = (noted, { player, tickets }) =>
  tickets === noted.tickets && (player === noted.player || ERASED.test(player));

/** @type {(entry?: Entry) => string} */
const inWords = (entry) => (entry ? `${entry.player} × ${entry.tickets}` : NOTHING);

/** @type {(noted: string, recorded: string) => Partial<Finding>} */
const compared = (noted, recorded) => ({
  values: [
    [gettext("Noted here"), noted],
    [gettext("In the record"), recorded],
  ],
});

/** @type {(record: RaffleRecord) => Promise<Finding>} */
async function checkDraw(record) {
  const { prizes, seeds, winners } = record;
  const drawn = await redraw(record);
  const at = firstDifference(drawn, winners, Object.is);
  if (at >= 0) {
    const text = gettext(
      "The record gives prize %(number)s to %(recorded)s, and the draw to %(drawn)s.",
    );
    const names = { recorded: winners[at] ?? NOTHING, drawn: drawn[at] ?? NOTHING };
    return failed(fill(text, { number: at + 1, ...names }));
  }
  /** @type {[string, string][]} */
  const values = drawn.map((winner, place) => [prizes[place], winner]);
  const text = seeds.length
    ? fill(gettext("Done again here with the seed “%(seed)s”, it gives the same winners."), {
        seed: seeds.join(" "),
      })
    : gettext(
        "Done again here, it gives the same winners. With no seed from the room, the casino could have known them as the night ended.",
      );
  return passed(text, { values });
}

/** @type {(record: RaffleRecord) => Promise<string[]>} */
async function redraw(record) {
  const [chance, left] = [new Chance(record), [...record.entries]];
  /** @type {string[]} */
  const winners = [];
  while (winners.length < record.prizes.length && left.length > 0) {
    let ticket = await chance.below(ticketsOf(left));
    const at = left.findIndex(({ tickets }) => {
      ticket -= tickets;
      return ticket < 0;
    });
    winners.push(left.splice(at, 1)[0].player);
  }
  return winners;
}

/**
 * From 0, or -1 if there is none.
 * @type {<T>(one: T[], other: T[], isSame: (one: T, other: T) => boolean) => number}
 */
function firstDifference(one, other, isSame) {
  const shared = Math.min(one.length, other.length);
  const at = one.slice(0, shared).findIndex((each, place) => !isSame(each, other[place]));
  return at < 0 && one.length !== other.length ? shared : at;
}
