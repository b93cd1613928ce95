// A roulette table that takes bets on single numbers, and spins when all who sit are ready.

const { createHash, randomBytes, randomInt } = require("node:crypto");
const { moment } = require("./store");

const POCKETS = 37;
const ODDS = 35;
const TOTALS_MS = 250;
const ATTENTION_MS = 15000;
const [SEATS_SHOWN, PLAYERS_SHOWN] = [24, 12];

const amount = (cents) => (cents / 100).toFixed(2);
const cents = (text) => Math.round(Number(text) * 100);
const balance = (account) => ({ chips: amount(account.balance), version: account.version });
const amounts = (spots) => Object.fromEntries([...spots].map(([s, c]) => [s, amount(c)]));
const add = (totals, key, value) => totals.set(key, (totals.get(key) ?? 0) + value);

class Refusal extends Error {}

class Wheel {
  seats = new Map();
  #totalsTimer = null;

  constructor(io, store, row) {
    Object.assign(this, { io, store, row, sql: store.sql, escrow: `stakes:${row.id}` });
    Object.assign(this, { step: row.step, seq: row.seq, settings: JSON.parse(row.settings) });
    Object.assign(this, { opened: row.rounds_opened, finished: row.rounds_finished });
    this.mostOnASpot = cents(this.settings.max_stake);
    this.#submit(() => this.#open());
    store.commit(); // the first snapshot needs a round
  }

  get here() {
    return { table: this.row.id, round: this.round, at: this.store.at, day: this.store.day };
  }

  snapshot(player) {
    const you = { player: player.nickname, ...balance(this.sql.account.get(`chips:${player.id}`)) };
    const { seq, commitment, settings } = this;
    return { type: "snapshot", seq, ...this.#totals(), commitment, settings, you };
  }

  /** `answer` is called once the command is on disk, and before the events that follow from it. */
  take(player, command, answer) {
    this.#submit(() => {
      let reply;
      this.store.afterwards(() => answer(reply));
      try {
        const { balance: held, version } = this.#decide(player, command);
        reply = { type: "ack", id: command.id, chips: amount(held), version, step: this.step };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        reply = { type: "refused", id: command.id, error: error.message };
      }
    });
  }

  #submit(work) {
    this.store.submit(() => {
      work();
      this.store.lastly(this.#save);
    });
  }

  #save = () => {
    const { here, step, seq, opened, finished, worstCase } = this;
    this.sql.saveTable.run({ ...here, step, seq, opened, finished });
    this.sql.promise.run({ round: this.round, worstCase });
    this.#totalsTimer ??= setTimeout(() => this.#sendTotals(), TOTALS_MS);
  };

  #decide(player, command) {
    const receipt = `${player.id}:${command.id}`;
    const chips = this.store.account(`chips:${player.id}`);
    if (this.sql.earlier.get(receipt)) return chips;
    const isAdmitted = this.sql.admitted.get(player.id, player.session, this.store.at);
    if (!isAdmitted) throw new Refusal("not_admitted");
    if (command.round !== this.round || !this.isBetting) throw new Refusal("round_closed");
    if (command.type === "bet") this.#bet(player, command, chips);
    this.#log(command, player.id, receipt);
    this.#seat(player, command.type === "ready");
    if (this.bets.length && this.ready.size === this.seats.size) this.#settle();
    return chips;
  }

  #bet(player, { id, spot, stake: written }, chips) {
    const [stake, pocket] = [cents(written), Number(spot)];
    const stack = this.stacks.get(player) ?? { staked: 0, spots: new Map(), bets: [] };
    const onSpot = (stack.spots.get(spot) ?? 0) + stake;
    const worstCase = Math.max(this.worstCase, ((this.spots.get(spot) ?? 0) + stake) * ODDS);
    if (!(Number.isInteger(pocket) && pocket >= 0 && pocket < POCKETS))
      throw new Refusal("invalid_spot");
    if (!(stake > 0 && onSpot <= this.mostOnASpot)) throw new Refusal("outside_limits");
    if (stake > chips.balance) throw new Refusal("insufficient_chips");
    if (worstCase > this.store.account("bank").balance) throw new Refusal("bank_limit");

    const bet = { id, spot, stake };
    if (this.bets.push(bet) === 1) this.#startClock();
    this.stacks.set(player, stack);
    stack.bets.push(bet);
    stack.staked += stake;
    add(stack.spots, spot, stake);
    add(this.spots, spot, stake);
    this.worstCase = worstCase;
    this.#post("stake", chips.name, this.escrow, stake, this.step + 1);
  }

  #startClock() {
    const seconds = this.settings.betting_seconds;
    const deadline = Date.now() + seconds * 1000;
    this.sql.startClock.run({ round: this.round, deadline: moment(deadline) });
    this.#announce("clock", { clock: { deadline, seconds } });
  }

  /** Like the casino, it spares most bets the writing of their seat. */
  #seat(player, isReady) {
    if (isReady) this.ready.add(player);
    if (!isReady && this.seats.get(player) > Date.now() + ATTENTION_MS / 2) return;
    this.seats.set(player, Date.now() + ATTENTION_MS);
    const [readyFor, until] = [
      this.ready.has(player) ? this.round : "",
      moment(this.seats.get(player)),
    ];
    this.sql.seat.run({ ...this.here, player: player.id, readyFor, until });
  }

  #settle() {
    const [pocket, now] = [String(randomInt(POCKETS)), Date.now()];
    const netOf = ({ spot, stake }) => (spot === pocket ? stake * ODDS : -stake);
    const results = [...this.stacks].map(([player, { staked, spots, bets }]) => {
      const returned = (spots.get(pocket) ?? 0) * (ODDS + 1);
      return { player, staked, bets, returned, net: returned - staked };
    });
    const sum = (field) => results.reduce((total, result) => total + result[field], 0);
    const sums = { ...this.here, staked: sum("staked"), returned: sum("returned") };
    const winners = results.filter(({ net }) => net > 0).sort((a, b) => b.net - a.net);
    const pause = this.settings.result_seconds * 1000;

    this.isBetting = false;
    this.#log({ type: "all_ready" }, null, null);
    this.#finishRound(sums, pocket, netOf);
    this.#announce("settled", {
      secret: this.secret,
      settled_at: now,
      reveal_at: now + pause / 2,
      next_at: now + pause,
      pocket,
      winners: winners
        .slice(0, PLAYERS_SHOWN)
        .map((r) => ({ player: r.player.nickname, net: amount(r.net) })),
    });
    for (const result of results) this.#pay(result, netOf);
    setTimeout(() => this.#submit(() => this.#open()), pause);
  }

  #finishRound(sums, pocket, netOf) {
    const { round, commitment, secret } = this;
    const record = JSON.stringify({
      version: 1,
      round,
      commitment,
      secret,
      seeds: [],
      game: "roulette",
      rules: "european",
      pocket,
      bets: this.bets.map(({ spot, stake }) => ({ spot, stake: amount(stake) })),
      net: this.bets.map((bet) => amount(netOf(bet))),
    });
    const won = sums.staked - sums.returned;
    if (won > 0) this.#post("house_win", this.escrow, "bank", won, "house");
    if (won < 0) this.#post("house_loss", "bank", this.escrow, -won, "house");
    const headline = JSON.stringify({ pocket });
    this.sql.finishRound.run({ ...sums, number: ++this.finished, headline, record });
    this.sql.tallyTable.run(sums);
    this.sql.tallyHour.run(sums);
  }

  #pay({ player, staked, returned, net, bets }, netOf) {
    const name = `chips:${player.id}`;
    if (returned) this.#post("payout", this.escrow, name, returned, `player:${player.id}`);
    this.sql.share.run({ ...this.here, player: player.id, staked, net });
    const you = {
      type: "you",
      round: this.round,
      returned: amount(returned),
      net: amount(net),
      bets: bets.map((bet) => ({ ...bet, stake: amount(bet.stake), net: amount(netOf(bet)) })),
    };
    const chips = { type: "balance", ...balance(this.store.account(name)) };
    for (const message of [you, chips])
      this.store.afterwards(() => this.io.to(name).emit("message", message));
  }

  #open() {
    const secret = randomBytes(32);
    this.round = `${this.row.slug}-${++this.opened}`;
    this.secret = secret.toString("hex");
    this.commitment = createHash("sha256").update(secret).digest("hex");
    Object.assign(this, { isBetting: true, bets: [], worstCase: 0 });
    Object.assign(this, { stacks: new Map(), spots: new Map(), ready: new Set() });
    const { commitment, settings } = this;
    this.sql.openRound.run({
      ...this.here,
      settings: this.row.settings,
      secret: this.secret,
      commitment,
    });
    this.#announce("opened", { commitment, settings });
  }

  #post(kind, source, target, sum, key) {
    this.store.post(kind, source, target, sum, `${this.round}:${key}`, this.round);
  }

  #log(body, player, receipt) {
    const { row, round, store } = this;
    this.sql.move.run(row.id, ++this.step, round, player, receipt, JSON.stringify(body), store.at);
  }

  #announce(type, fields) {
    const event = { type, seq: ++this.seq, round: this.round, now: Date.now(), ...fields };
    this.sql.event.run({ ...this.here, seq: this.seq, text: JSON.stringify(event) });
    this.store.afterwards(() => this.io.to(this.row.slug).emit("message", event));
  }

  #sendTotals() {
    this.#totalsTimer = null;
    this.io.to(this.row.slug).emit("message", { type: "totals", ...this.#totals() });
  }

  #totals() {
    const seated = [...this.seats.keys()].slice(0, SEATS_SHOWN).map((player) => ({
      player: player.nickname,
      seat: null,
      ready: this.ready.has(player),
      quiet: false,
    }));
    const biggest = [...this.stacks].sort(([, a], [, b]) => b.staked - a.staked);
    const players = biggest.slice(0, PLAYERS_SHOWN).map(([player, { staked, spots }]) => ({
      player: player.nickname,
      staked: amount(staked),
      spots: amounts(spots),
    }));
    return {
      round: this.round,
      step: this.step,
      phase: this.isBetting ? "betting" : "settled",
      seats: { count: this.seats.size, ready: this.ready.size, players: seated },
      view: { spots: amounts(this.spots), players },
    };
  }
}

module.exports = { Wheel };
