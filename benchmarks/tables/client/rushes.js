// One run of each scenario in which a crowd goes as fast as the server lets it.

const { setTimeout: sleep } = require("node:timers/promises");
const { percentiles, timed } = require("./stopwatch");

const BETS_IN_A_ROUND = 200; // well within what the casino takes from one player
const STAKE = "0.10";
const IDLE_GAP_MS = 20;
// Whatever the pocket, one of these wins, so every player's balance changes.
const TEN_SPOTS = ["dozen-1", "dozen-2", "dozen-3", "0", "5", "11", "17", "23", "29", "35"];
const BACCARAT_SPOTS = ["player", "banker", "tie", "player-pair", "banker-pair"];
// With a point on, one of these wins too. Only the last two come down at every roll.
const CRAPS_SPOTS = [
  ...[4, 5, 6, 8, 9, 10].map((number) => `place-${number}`),
  ...["hard-6", "hard-8", "field", "any-seven"],
];

function bet(player) {
  return player.do("bet", { spot: String(Math.floor(Math.random() * 37)), stake: STAKE });
}

/** The leader's `ready` closes the betting: time it until everyone has what they wait for. */
async function closeBetting(crowd, awaited) {
  await crowd.calm();
  const opened = crowd.allHear("opened");
  const arrived = Promise.all(awaited());
  const time = await timed(() => (crowd.leader.do("ready"), arrived));
  await opened;
  await crowd.calm();
  return time;
}

async function spin(crowd) {
  await bet(crowd.leader);
  return closeBetting(crowd, () => [crowd.allHear("settled")]);
}

function cover(crowd, spots) {
  return crowd.allDo("bet", { bets: spots.map((spot) => ({ spot, stake: STAKE })) });
}

async function settle(crowd, { spots = TEN_SPOTS }) {
  await cover(crowd, spots);
  await crowd.allDo("ready", {}, crowd.players.slice(1));
  const versions = new Map(crowd.players.map((player) => [player, player.version]));
  return closeBetting(crowd, () => [
    crowd.allHear("settled"),
    crowd.allHear("you", { where: (you) => "net" in you }),
    crowd.allHear("balance", { where: ({ version }, player) => version > versions.get(player) }),
  ]);
}

function settleBaccarat(crowd) {
  return settle(crowd, { spots: BACCARAT_SPOTS });
}

/** Roll on until a roll with a point on leaves most bets standing, as it found them. */
async function settleCraps(crowd) {
  const standing = () => (crowd.latest.you?.bets ?? []).filter((bet) => !bet.fate || bet.standing);
  for (;;) {
    const stood = standing().map((bet) => bet.spot);
    const spots = CRAPS_SPOTS.filter((spot) => !stood.includes(spot));
    if (!crowd.latest.settled?.next_point) {
      await cover(crowd, spots);
      await nextRound(crowd);
      continue;
    }
    const time = await settle(crowd, { spots });
    const counts = { stood: stood.length, stand_on: standing().length };
    if (Math.min(counts.stood, counts.stand_on) > CRAPS_SPOTS.length / 2) {
      return { ...time, ...counts };
    }
  }
}

async function nextRound(crowd) {
  await crowd.allDo("ready", {}, crowd.players.slice(1));
  await Promise.all([crowd.allHear("opened"), crowd.leader.do("ready")]);
  await crowd.calm();
}

async function flood(crowd, { seconds }) {
  const [times, end] = [[], performance.now() + seconds * 1000];
  async function keepBetting(player) {
    for (let count = 0; count < BETS_IN_A_ROUND && performance.now() < end; count += 1) {
      times.push(await bet(player));
    }
  }
  const { ms, client_cpu } = await timed(() => Promise.all(crowd.players.map(keepBetting)));
  await crowd.calm();
  const { p50_ms, p99_ms } = percentiles(times);
  return {
    bets_per_second: (times.length / ms) * 1000,
    p50_ms,
    p99_ms,
    client_cpu,
    bets: times.length,
  };
}

async function burst(crowd) {
  const time = await timed(() => Promise.all(crowd.players.map(bet)));
  await crowd.calm();
  return { ...time, bets: crowd.players.length };
}

async function idle(crowd, { bets }) {
  const times = [];
  const { client_cpu } = await timed(async () => {
    while (times.push(await bet(crowd.leader)) < bets) await sleep(IDLE_GAP_MS);
  });
  const { p50_ms, p99_ms } = percentiles(times);
  return { p50_ms, p99_ms, client_cpu, bets };
}

async function reconnect(crowd) {
  crowd.retries = 0;
  const time = await timed(() => {
    for (const player of crowd.players) player.disconnect();
    return crowd.connect(crowd.players);
  });
  await crowd.calm();
  return { ...time, retries: crowd.retries };
}

async function sit(crowd) {
  await crowd.allDo("sit");
  await crowd.calm();
}

async function leave(crowd) {
  await crowd.allDo("leave");
  await crowd.calm();
}

async function ping(crowd) {
  for (const player of crowd.players) player.send({ type: "ping" });
  await crowd.allHear("pong");
}

module.exports = {
  burst,
  flood,
  idle,
  leave,
  nextRound,
  ping,
  reconnect,
  settle,
  settleBaccarat,
  settleCraps,
  sit,
  spin,
};
