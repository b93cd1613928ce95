// A copy of the casino's own database, so the tables, indexes, constraints and triggers are its.

const Database = require("better-sqlite3");

const PRAGMAS = ["journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "foreign_keys=ON"];
// Those that every bet runs take their values by position, which is quicker than by name.
const STATEMENTS = {
  table: "SELECT * FROM games_table WHERE slug = ?",
  admitted: `
    SELECT 1 FROM accounts_player p JOIN accounts_user u ON u.id = p.user_id
    WHERE p.id = ? AND p.presence = 'inside' AND u.is_active
      AND NOT EXISTS (SELECT 1 FROM accounts_exclusion WHERE key = p.exclusion_key)
      AND EXISTS (SELECT 1 FROM django_session WHERE session_key = ? AND expire_date > ?)`,
  earlier: "SELECT step FROM games_move WHERE receipt = ?",
  account: "SELECT name, balance, version, staked, paid FROM cashier_account WHERE name = ?",
  saveAccount: `
    INSERT INTO cashier_account (name, balance, version, play_day, staked, paid)
    VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT (name) DO UPDATE SET balance = excluded.balance, version = excluded.version,
      play_day = excluded.play_day, staked = excluded.staked, paid = excluded.paid`,
  transfer: `
    INSERT INTO cashier_transfer
      (key, kind, amount, source_id, target_id, source_balance, target_balance, at, day, round, reason)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '')`,
  move: `
    INSERT INTO games_move (table_id, step, round_id, player_id, receipt, body, at)
    VALUES (?, ?, ?, ?, ?, ?, ?)`,
  event: "INSERT INTO games_event (table_id, serial, text, at) VALUES (@table, @seq, @text, @at)",
  seat: `
    INSERT INTO games_seat
      (table_id, player_id, taken_at, played_at, rounds_missed, ready_for, attended_until)
    VALUES (@table, @player, @at, @at, 0, @readyFor, @until)
    ON CONFLICT (table_id, player_id) DO UPDATE SET ready_for = @readyFor, attended_until = @until`,
  saveTable: `
    UPDATE games_table SET step = @step, seq = @seq, events_stored = @seq, round_id = @round,
      rounds_opened = @opened, rounds_finished = @finished
    WHERE id = @table`,
  openRound: `
    INSERT INTO games_round (id, table_id, settings, secret, commitment, opened_at,
      worst_case, staked, returned, is_listed, void_reason)
    VALUES (@round, @table, @settings, @secret, @commitment, @at, 0, 0, 0, 0, '')`,
  promise: "UPDATE games_round SET worst_case = @worstCase WHERE id = @round AND number IS NULL",
  startClock: "UPDATE games_round SET deadline = @deadline WHERE id = @round",
  finishRound: `
    UPDATE games_round SET worst_case = 0, number = @number, finished_at = @at, reveal_at = @at,
      deadline = @at, day = @day, staked = @staked, returned = @returned, headline = @headline,
      is_listed = 1, record = @record
    WHERE id = @round`,
  share: `
    INSERT INTO games_share (round_id, player_id, reveal_at, staked, net)
    VALUES (@round, @player, @at, @staked, @net)`,
  tallyTable: `
    INSERT INTO games_tabletally
      (day, table_id, rounds, staked, paid, voided, refunded, rated, expected,
        foreseen, expected_win, variance)
    VALUES (@day, @table, 1, @staked, @returned, 0, 0, 0, 0, 0, 0, 0)
    ON CONFLICT (day, table_id) DO UPDATE
    SET rounds = rounds + 1, staked = staked + @staked, paid = paid + @returned`,
  tallyHour: `
    INSERT INTO cashier_hourtally (day, starts_at, clock_hour, commissions, bets)
    VALUES (@day, substr(@at, 1, 13) || ':00:00', substr(@at, 12, 2), 0, @staked - @returned)
    ON CONFLICT (day, starts_at) DO UPDATE SET bets = bets + @staked - @returned`,
};

const moment = (ms) => new Date(ms).toISOString().slice(0, -1).replace("T", " ");

const EMPTY = { balance: 0, version: 0, staked: 0, paid: 0 };

/** Decides work in memory, then commits it: each piece alone, or all that is waiting together. */
class Store {
  #waiting = [];
  #accounts = new Map();
  #changed = new Set();
  #lastly = new Set();
  #afterwards = [];

  constructor(file, { isGrouped }) {
    const db = new Database(file, { fileMustExist: true });
    for (const pragma of PRAGMAS) db.pragma(pragma);
    const prepared = Object.entries(STATEMENTS).map(([name, text]) => [name, db.prepare(text)]);
    this.sql = Object.fromEntries(prepared);
    for (const name of ["admitted", "earlier"]) this.sql[name].pluck();
    this.isGrouped = isGrouped;
    this.transaction = db.transaction((work) => work()).immediate;
  }

  /** An immediate runs once every socket that has something to say has been read. */
  submit(work) {
    const isFirst = this.#waiting.push(work) === 1;
    if (!this.isGrouped) this.commit();
    else if (isFirst) setImmediate(() => this.commit());
  }

  commit() {
    if (!this.#waiting.length) return;
    this.at = moment(Date.now());
    this.day = this.at.slice(0, 10);
    this.transaction(() => {
      for (const work of this.#waiting.splice(0)) work();
      for (const write of this.#lastly) write();
      for (const { name, balance, version, staked, paid } of this.#changed) {
        this.sql.saveAccount.run(name, balance, version, this.day, staked, paid);
      }
    });
    for (const kept of [this.#accounts, this.#changed, this.#lastly]) kept.clear();
    for (const send of this.#afterwards.splice(0)) send();
  }

  /** Once in this transaction, however often it is asked for. */
  lastly(write) {
    this.#lastly.add(write);
  }

  afterwards(send) {
    this.#afterwards.push(send);
  }

  /** Read once in a transaction. */
  account(name) {
    if (!this.#accounts.has(name)) {
      this.#accounts.set(name, this.sql.account.get(name) ?? { name, ...EMPTY });
    }
    return this.#accounts.get(name);
  }

  post(kind, source, target, amount, key, round) {
    const [from, to] = [this.#change(source, -amount), this.#change(target, amount)];
    if (kind === "stake") from.staked += amount;
    if (kind === "payout") to.paid += amount;
    const [left, held, { at, day }] = [from.balance, to.balance, this];
    this.sql.transfer.run(key, kind, amount, source, target, left, held, at, day, round);
  }

  #change(name, amount) {
    const account = this.account(name);
    account.balance += amount;
    account.version += 1;
    this.#changed.add(account);
    return account;
  }
}

module.exports = { moment, Store };
