/** A hand's record: whether it is whole, and where in the hidden pack its cards lay. */
import { DECK, shuffledAndCut } from "../../cards/shuffle.js";
import { Chance } from "../../fairness/chance.js";

/**
 * A void one has no holes, board or actions.
 * @typedef {object} HandRecord
 * @property {number} version
 * @property {string} round
 * @property {string} commitment
 * @property {string[]} seals
 * @property {string[]} seeds
 * @property {Record<string, string>} [salts] by card
 * @property {string} rules
 * @property {string[]} blinds
 * @property {string[]} stacks
 * @property {(string[] | null)[]} [holes]
 * @property {string[]} [board]
 * @property {string[]} [actions]
 * @property {string[]} net
 * @property {boolean} [void]
 *
 * @typedef {{holes: number[][], board: number[]}} Positions
 * @typedef {{position: number, card: string, salt?: string}} Opened
 */

export const BOARD_CARDS = 5;
const SEATS = 9;
const DIGEST = /^[0-9a-f]{64}$/;
const SALT = /^[0-9a-f]{32}$/;
const CHIPS = /^(?!0+\.00)\d{1,12}\.\d\d$/;
const NET = /^-?\d+\.\d\d$/;
const SEED = /^[\w-]{1,64}$/;
const CARD = /^[2-9TJQKA][CDHS]$/;

/** @type {(list: unknown, pattern: RegExp, fewest?: number, most?: number) => boolean} */
const isListOf = (list, pattern, fewest = 0, most = Number.POSITIVE_INFINITY) =>
  Array.isArray(list) &&
  list.length >= fewest &&
  list.length <= most &&
  list.every((each) => typeof each === "string" && pattern.test(each));

/** @type {(record: HandRecord) => boolean} */
export function isWhole(record) {
  const { commitment, seals, seeds, salts, blinds, stacks, net } = record;
  const { holes = [], board = [], actions = [] } = record;
  return (
    DIGEST.test(String(commitment).toLowerCase()) &&
    isListOf(seals, DIGEST, DECK.length, DECK.length) &&
    isListOf(seeds, SEED) &&
    isListOf(Object.values(salts ?? {}), SALT) &&
    isListOf(blinds, CHIPS, 2, 2) &&
    isListOf(stacks, CHIPS, record.void ? 0 : 2, SEATS) &&
    isListOf(net, NET, stacks.length, stacks.length) &&
    Array.isArray(holes) &&
    holes.length === (record.void && holes.length === 0 ? 0 : stacks.length) &&
    holes.every((hole) => hole === null || isListOf(hole, CARD, 2, 2)) &&
    isListOf(board, CARD, 0, BOARD_CARDS) &&
    isListOf(actions, /./)
  );
}

/**
 * The positions are shuffled as a pack is, so a deck in order stands for them.
 * @type {(record: HandRecord) => Promise<Positions>}
 */
export async function positionsIn({ commitment, round, seeds, stacks }) {
  const shuffled = await shuffledAndCut(1, new Chance({ secret: commitment, round, seeds }));
  const order = shuffled.map((card) => DECK.indexOf(card));
  const players = stacks.length;
  return {
    holes: stacks.map((_, at) => [order[at], order[players + at]]),
    board: order.slice(2 * players, 2 * players + BOARD_CARDS),
  };
}

/** @type {(record: HandRecord, positions: Positions) => Opened[]} */
export function shownIn({ holes = [], board = [], salts }, positions) {
  const places = [...positions.holes.slice(0, holes.length), positions.board];
  return [...holes, board].flatMap((cards, at) =>
    (cards ?? []).map((card, nth) => ({ position: places[at][nth], card, salt: salts?.[card] })),
  );
}
