// The players at one table.

const { setTimeout: sleep } = require("node:timers/promises");
const { Player } = require("./player");

const ARRIVING_TOGETHER = 50;
const PING_MS = 5000; // as the page does
const CALM_MS = 300; // longer than the wait for the next totals

class Crowd {
  players = [];
  round = null;
  retries = 0;
  /** The last message of each type that the first player has had. */
  latest = {};
  /** Hears, parsed, all that the first player does except totals. */
  follow = () => {};
  #waits = new Set();
  #heard = 0;

  constructor(server, slug, fail) {
    Object.assign(this, { server, slug, fail });
  }

  /** The one who closes the betting. Their pings keep their seat, which keeps it open. */
  get leader() {
    return this.players[0];
  }

  async admit(logins) {
    const isNew = !this.leader;
    for (let start = 0; start < logins.length; start += ARRIVING_TOGETHER) {
      const party = logins.slice(start, start + ARRIVING_TOGETHER).map((l) => new Player(l, this));
      this.players.push(...party);
      await this.connect(party);
    }
    if (isNew) this.keepPinging([this.leader]);
  }

  connect(players) {
    for (const player of players) player.connect();
    return this.allHear("snapshot", { players });
  }

  keepPinging(players) {
    for (const player of players) {
      const ping = () => player.send({ type: "ping" });
      setTimeout(() => setInterval(ping, PING_MS), Math.random() * PING_MS);
    }
  }

  hear(player, type, data) {
    this.#heard += 1;
    if (player === this.leader && type !== "totals") {
      const message = JSON.parse(data);
      if (type === "snapshot" || type === "opened") this.round = message.round;
      this.latest[type] = message;
      this.follow(message);
    }
    for (const wait of this.#waits) {
      if (wait.type && wait.type !== type) continue;
      if (wait.where && !wait.where(JSON.parse(data), player)) continue;
      if (wait.pending.delete(player) && !wait.pending.size) {
        this.#waits.delete(wait);
        wait.resolve();
      }
    }
  }

  /** Until each player has had such a message. A `type` of null is any. */
  allHear(type, { where, players = this.players } = {}) {
    const pending = new Set(players);
    return new Promise((resolve) => this.#waits.add({ type, where, pending, resolve }));
  }

  allDo(type, fields, players = this.players) {
    return Promise.all(players.map((player) => player.do(type, fields)));
  }

  /** Until the server has had nothing to say for a while. */
  async calm() {
    for (let before = null; before !== this.#heard; await sleep(CALM_MS)) before = this.#heard;
  }
}

module.exports = { Crowd };
