// The load client. It takes a step as a line of JSON, and answers with another.

const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const { Crowd } = require("./crowd");
const { eveningAt } = require("./evening/steps");
const habits = require("./habits");
const rushes = require("./rushes");
const { percentiles, timed } = require("./stopwatch");

const server = JSON.parse(process.argv[2]);
const logins = JSON.parse(readFileSync(server.logins));
const crowds = new Map();
const times = [];

const answer = (reply) => process.stdout.write(`${JSON.stringify(reply)}\n`);

/** A refusal or a lost socket spoils the figures, so it ends the scenario. */
function fail(error) {
  answer({ error: String(error) });
  process.exit(1);
}

const steps = {
  ...eveningAt(server.port),

  /** Bring the crowd at a table up to this many players. */
  async gather({ table, players }) {
    if (!crowds.has(table)) crowds.set(table, new Crowd(server, table, fail));
    const crowd = crowds.get(table);
    await crowd.admit(logins.splice(0, players - crowd.players.length));
  },

  async play({ game }) {
    await Promise.all([...crowds.values()].map((crowd) => habits[game](crowd, times)));
  },

  async watch({ seconds }) {
    times.length = 0;
    const { client_cpu } = await timed(() => sleep(seconds * 1000));
    return { ...percentiles(times), samples: times.length, client_cpu };
  },
};

async function take({ step, ...options }) {
  if (step in steps) return steps[step](options);
  const [crowd] = crowds.values();
  return rushes[step](crowd, options);
}

createInterface({ input: process.stdin })
  .on("line", (line) => take(JSON.parse(line)).then((result = {}) => answer({ result }), fail))
  .on("close", () => process.exit());
