// Crowds that play on at a human pace. Each adds what it times to `times`, in milliseconds.

const HIT_SHARE = 0.35;
const RAISE_SHARE = 0.15;
const FOLD_SHARE = 0.35;
const BIG_BLIND = 1;

/** Think for between so many seconds, then act. */
function after(least, most, action) {
  setTimeout(action, (least + Math.random() * (most - least)) * 1000);
}

const clock = () => performance.timeOrigin + performance.now(); // the server's too

/**
 * Takes each turn as `decide` says, and times it until the last player at the table has the event
 * that follows. It gives what must hear the table's messages.
 */
function takingTurns(crowd, times, decide) {
  let seq = 0;
  async function choose({ player: nickname, turn, legal }) {
    const player = crowd.players.find((each) => each.nickname === nickname);
    const [before, start] = [seq, performance.now()];
    player.do("act", { turn, ...decide(legal) });
    await crowd.allHear(null, { where: (message) => message.seq > before });
    times.push(performance.now() - start);
  }
  return (message) => {
    seq = message.seq ?? seq;
    if (message.type === "turn") after(1, 2.5, () => choose(message));
  };
}

async function blackjack(crowd, times) {
  const takeTurns = takingTurns(crowd, times, (legal) => ({
    action: legal.includes("hit") && Math.random() < HIT_SHARE ? "hit" : "stand",
  }));
  function placeBets() {
    for (const player of crowd.players) {
      after(1, 4, async () => {
        await player.do("bet", { stake: "1.00" });
        await player.do("ready");
      });
    }
  }
  crowd.follow = (message) => {
    takeTurns(message);
    if (message.type === "opened") placeBets();
  };
  await crowd.allDo("sit");
  crowd.keepPinging(crowd.players.slice(1));
  placeBets();
}

/** Every raise is the least, so that no stack runs out. */
async function holdem(crowd, times) {
  let [hands, price] = [0, 0];
  const takeTurns = takingTurns(crowd, times, (legal) => {
    const [giveUp, stayIn] = legal.includes("check") ? ["check", "check"] : ["fold", "call"];
    const luck = Math.random();
    // The first hand starts as soon as two have sat down, so they get it over with.
    if (hands === 1 || luck < FOLD_SHARE) return { action: giveUp };
    if (luck < 1 - RAISE_SHARE || !legal.includes("raise")) return { action: stayIn };
    return { action: "raise", amount: (price + BIG_BLIND).toFixed(2) };
  });
  crowd.follow = (message) => {
    takeTurns(message);
    if (message.type === "opened" && ++hands > 1) crowd.allDo("seed", { seed: `s${hands}` });
    if (message.type === "blind" || message.action === "raise") price = Number(message.bet);
    if (message.type === "board") price = 0;
  };
  crowd.keepPinging(crowd.players.slice(1));
  after(0, 3, () => crowd.allDo("insert", { amount: "200.00" })); // real tables are not in step
  await crowd.allHear("opened", { where: () => hands > 1, players: [crowd.leader] });
}

/** Times how long after its deadline each spin, and each new round, reaches the first player. */
async function roulette(crowd, times) {
  let due = null;
  function placeBets() {
    for (const player of crowd.players) {
      for (const spot of ["red", String(Math.floor(Math.random() * 37))]) {
        after(0.5, 7, () => player.do("bet", { spot, stake: "0.10" }));
      }
    }
  }
  crowd.follow = (message) => {
    if (message.type === "settled" || message.type === "opened") times.push(clock() - due);
    if (message.type === "clock") due = message.clock.deadline;
    if (message.type === "settled") due = message.next_at;
    if (message.type === "opened") placeBets();
  };
  crowd.keepPinging(crowd.players.slice(1));
  after(0, 5, placeBets); // real tables are not in step
}

module.exports = { blackjack, holdem, roulette };
