/**
 * A hand as it stood after any part of its account. The server's own view is always of the end, so
 * drawing from that would give away a board that is still being dealt. No clock, no page.
 */
import { fromWire } from "../../casino/js/money.js";
import { kickerOf } from "./ranking.js";

/** @import { Award, Entry, Holding, Picture, Place, Player, Pot, Run } from "./shapes.js" */

/** @type {(places: Place[], told: Entry[]) => Picture} */
export function pictureOf(places, told) {
  /** @type {Picture} */
  const picture = { players: places.map(beforeTheBlinds), board: [], pots: [], isDealt: false };
  for (const entry of told) CHANGES[entry.type]?.(picture, entry, places);
  return picture;
}

/**
 * An entry's `bet` is the total for the street. This adds what each one `paid` to get there.
 * @type {(account: Entry[]) => Entry[]}
 */
export function withCosts(account) {
  const bets = new Map();
  return account.map((entry) => {
    if (entry.type === "gathered") bets.clear();
    if (!entry.bet) return entry;
    const paid = fromWire(entry.bet) - (bets.get(entry.seat) ?? 0);
    bets.set(entry.seat, fromWire(entry.bet));
    return { ...entry, paid };
  });
}

/**
 * All the chips in the middle, with the bets that are not yet gathered.
 * @type {(picture: Picture) => number}
 */
export const inTheMiddle = ({ pots, players }) =>
  [...pots.map(({ amount }) => amount), ...players.map(({ bet }) => bet)].reduce(
    (sum, amount) => sum + amount,
    0,
  );

/**
 * What a call would cost the player now. A short big blind does not make it cheaper.
 * @type {(picture: Picture, player: Player, bigBlind: number) => number}
 */
export function costOfCall({ players, pots }, { bet, stack }, bigBlind) {
  const price = Math.max(pots.length ? 0 : bigBlind, ...players.map((each) => each.bet));
  return Math.min(price - bet, stack);
}

/**
 * Each run of pots that went to the same players, as one: from pot `first` to pot `last`.
 * @type {(pots: Pot[], merges: boolean) => Run[]}
 */
export function runsOf(pots, merges) {
  const takersOf = (/** @type {Pot} */ { award }) =>
    award?.takers.map(({ player }) => player).join("\n");
  /** @type {Run[]} */
  const runs = [];
  for (const [number, pot] of pots.entries()) {
    const run = runs[runs.length - 1];
    if (merges && run?.award && takersOf(run) === takersOf(pot)) {
      Object.assign(run, { amount: run.amount + pot.amount, last: number });
    } else runs.push({ ...pot, first: number, last: number });
  }
  return runs;
}

/**
 * Where in the account its latest step begins. All before that is old news.
 * @type {(account: Entry[]) => number}
 */
export const latestStep = (account) =>
  Math.max(0, account.map(({ type }) => type).lastIndexOf("choice"));

/** @type {(place: Place, at: number, places: Place[]) => Player} */
const beforeTheBlinds = ({ seat, player, brought, away }, at, places) => ({
  seat,
  player,
  away,
  brought: fromWire(brought),
  stack: fromWire(brought),
  bet: 0,
  won: 0,
  folded: false,
  hasButton: at === places.length - 1,
  last: null,
  shown: null,
});

/** @type {(picture: Picture, seat: number) => Player} */
const playerAt = ({ players }, seat) =>
  /** @type {Player} */ (players.find((each) => each.seat === seat));

/** @type {(picture: Picture, entry: Entry) => void} */
function pay(picture, entry) {
  Object.assign(playerAt(picture, entry.seat), {
    bet: fromWire(entry.bet),
    stack: fromWire(entry.stack),
    folded: entry.action === "fold",
    last: entry,
  });
}

/** @type {Record<string, (picture: Picture, entry: Entry, places: Place[]) => void>} */
const CHANGES = {
  blind: pay,
  choice: pay,
  dealt(picture) {
    picture.isDealt = true;
  },
  gathered(picture, { pots }) {
    for (const player of picture.players) player.bet = 0;
    picture.pots = pots.map((/** @type {Entry} */ { amount, seats }) => ({
      amount: fromWire(amount),
      seats,
    }));
  },
  board(picture, { cards }) {
    for (const player of picture.players) player.last = null;
    picture.board.push(...cards);
  },
  unmatched(picture, { seat, amount, stack }) {
    const player = playerAt(picture, seat);
    player.bet = Math.max(0, player.bet - fromWire(amount));
    player.stack = fromWire(stack);
  },
  shown(picture, { seat, cards }) {
    playerAt(picture, seat).shown = cards;
  },
  awarded(picture, entry, places) {
    for (const { seat, amount, stack } of entry.takers) {
      const player = playerAt(picture, seat);
      player.won += fromWire(amount);
      player.stack = fromWire(stack);
    }
    const pot = picture.pots[entry.pot];
    pot.award = awardOf(
      entry.takers,
      places.filter(({ seat }) => pot.seats.includes(seat)),
    );
  },
};

/** @type {(takers: Entry[], contenders: Place[]) => Award} */
function awardOf(takers, contenders) {
  /** @type {(hasWon: boolean) => Holding[]} */
  const holdings = (hasWon) =>
    contenders
      .filter(({ seat }) => takers.some((taker) => taker.seat === seat) === hasWon)
      .flatMap(({ holding }) => holding ?? []);
  const [holding = null] = holdings(true);
  return {
    takers: takers.map(({ player, amount }) => ({ player, amount: fromWire(amount) })),
    holding,
    kicker: holding && kickerOf(holding, holdings(false)),
    cards: holdings(true).flatMap(({ cards }) => cards),
  };
}
