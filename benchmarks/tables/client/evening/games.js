// How a guest plays each game, at a person's pace. Each gives what must hear the table's messages.

/** @typedef {import("./page").Page} Page */
/** @typedef {(page: Page, nickname: string) => (message: any) => void} Habit */

/** @type {(least: number, most: number) => number} so many seconds, in milliseconds */
const between = (least, most) => (least + Math.random() * (most - least)) * 1000;

/** @type {<T>(choices: T[]) => T} */
const anyOf = (choices) => choices[Math.floor(Math.random() * choices.length)];

/** @param {{type: string, phase?: string}} message */
const opensBetting = ({ type, phase }) =>
  type === "opened" || (type === "snapshot" && phase === "betting");

/** @type {(spots: string[], mostTaps: number) => Habit} */
const onSpots = (spots, mostTaps) => (page) => (message) => {
  if (!opensBetting(message)) return;
  let at = between(1, 8);
  for (let taps = Math.ceil(Math.random() * mostTaps); taps; taps -= 1) {
    page.later(at, () => page.command("bet", { spot: anyOf(spots), stake: "1.00" }));
    at += between(0.4, 1.5);
  }
  page.later(at, () => page.command("ready"));
};

/** @type {(page: Page, nickname: string, message: any, wishes: () => string[]) => void} */
function takeTurn(page, nickname, message, wishes) {
  const owed = message.type === "snapshot" ? message.turn : message.type === "turn" && message;
  if (owed?.player !== nickname) return;
  const action = wishes().find((each) => owed.legal.includes(each)) ?? owed.legal[0];
  page.later(between(1, 2.5), () => page.command("act", { turn: owed.turn, action }));
}

/** @type {Habit} */
const blackjack = (page, nickname) => (message) => {
  takeTurn(page, nickname, message, () => [anyOf(["hit", "stand", "stand"])]);
  if (!opensBetting(message)) return;
  const at = between(1, 4);
  page.later(at, () => page.command("bet", { stake: "5.00" }));
  page.later(at + between(0.4, 1.5), () => page.command("ready"));
};

/** @type {Habit} */
const holdem = (page, nickname) => (message) => {
  takeTurn(page, nickname, message, () => ["check", anyOf(["call", "call", "fold"])]);
  if (message.type === "opened") page.command("seed", { seed: "lucky" });
  if (message.type !== "snapshot") return;
  if (message.you.sitting_out) page.command("sit_in");
  if (!message.you.seated)
    page.later(between(1, 3), () => page.command("insert", { amount: "50" }));
};

/** @type {Habit} */
const slots = (page) => (message) => {
  if (message.type === "snapshot") page.command("insert", { amount: "10.00" });
  if (opensBetting(message)) page.later(between(0.5, 2), () => page.command("play"));
};

const NUMBERS = Array.from({ length: 37 }, (_, number) => String(number));

/** @type {Record<string, Habit>} */
const HABITS = {
  roulette: onSpots([...NUMBERS, "red", "black", "dozen-1", "dozen-2", "dozen-3"], 5),
  baccarat: onSpots(["player", "banker", "tie"], 2),
  craps: onSpots(["field", "place-6", "place-8", "any-seven"], 3),
  blackjack,
  holdem,
  slots,
};

module.exports = { anyOf, between, HABITS };
