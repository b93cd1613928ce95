// Crowds that play on at a human pace. Each adds what it times to `times`, in milliseconds.

const HIT_SHARE = 0.35;

/** Think for between so many seconds, then act. */
function after(least, most, action) {
  setTimeout(action, (least + Math.random() * (most - least)) * 1000);
}

const clock = () => performance.timeOrigin + performance.now(); // the server's too

/** Times each choice, until the last player at the table has the event that follows it. */
async function blackjack(crowd, times) {
  let seq = 0;
  async function choose({ player: nickname, turn, legal }) {
    const player = crowd.players.find((each) => each.nickname === nickname);
    const action = legal.includes("hit") && Math.random() < HIT_SHARE ? "hit" : "stand";
    const [before, start] = [seq, performance.now()];
    player.do("act", { turn, action });
    await crowd.allHear(null, { where: (message) => message.seq > before });
    times.push(performance.now() - start);
  }
  function placeBets() {
    for (const player of crowd.players) {
      after(1, 4, async () => {
        await player.do("bet", { stake: "1.00" });
        await player.do("ready");
      });
    }
  }
  crowd.follow = (message) => {
    seq = message.seq ?? seq;
    if (message.type === "opened") placeBets();
    if (message.type === "turn") after(1, 2.5, () => choose(message));
  };
  await crowd.allDo("sit");
  crowd.keepPinging(crowd.players.slice(1));
  placeBets();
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

module.exports = { blackjack, roulette };
