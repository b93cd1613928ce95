// A copy of the casino's own database, so the tables, indexes, constraints and triggers are its.

const Database = require("better-sqlite3");

const STATEMENTS = {
  table: "SELECT * FROM games_table WHERE slug = ?",
  admitted: `
    SELECT 1 FROM accounts_player p JOIN accounts_user u ON u.id = p.user_id
    WHERE p.id = @id AND p.presence = 'inside' AND u.is_active
      AND NOT EXISTS (SELECT 1 FROM accounts_exclusion WHERE key = p.exclusion_key)
      AND EXISTS (SELECT 1 FROM django_session WHERE session_key = @session AND expire_date > @at)`,
  earlier: "SELECT step FROM games_move WHERE receipt = ?",
  account: "SELECT balance, version FROM cashier_account WHERE name = ?",
  openAccount: `
    INSERT OR IGNORE INTO cashier_account (name, balance, version, staked, paid)
    VALUES (?, 0, 0, 0, 0)`,
  changeAccount: `
    UPDATE cashier_account SET balance = balance + @amount, version = version + 1,
      play_day = @day, staked = staked + @staked, paid = paid + @paid
    WHERE name = @name RETURNING balance, version`,
  transfer: `
    INSERT INTO cashier_transfer
      (key, kind, amount, source_id, target_id, source_balance, target_balance, at, day, round, reason)
    VALUES (@key, @kind, @amount, @source, @target, @left, @held, @at, @day, @round, '')`,
  move: `
    INSERT INTO games_move (table_id, step, round_id, player_id, receipt, body, at)
    VALUES (@table, @step, @round, @player, @receipt, @body, @at)`,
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
  promise: "UPDATE games_round SET worst_case = @worstCase WHERE id = @round",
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
      (day, table_id, rounds, staked, paid, voided, refunded, rated, expected)
    VALUES (@day, @table, 1, @staked, @returned, 0, 0, 0, 0)
    ON CONFLICT (day, table_id) DO UPDATE
    SET rounds = rounds + 1, staked = staked + @staked, paid = paid + @returned`,
  tallyHour: `
    INSERT INTO cashier_hourtally (day, starts_at, clock_hour, commissions, bets)
    VALUES (@day, substr(@at, 1, 13) || ':00:00', substr(@at, 12, 2), 0, @staked - @returned)
    ON CONFLICT (day, starts_at) DO UPDATE SET bets = bets + @staked - @returned`,
};

const moment = (ms) => new Date(ms).toISOString().slice(0, -1).replace("T", " ");

function openStore(file) {
  const db = new Database(file, { fileMustExist: true });
  for (const pragma of [
    "journal_mode=WAL",
    "synchronous=FULL",
    "secure_delete=ON",
    "foreign_keys=ON",
  ]) {
    db.pragma(pragma);
  }
  const sql = Object.fromEntries(
    Object.entries(STATEMENTS).map(([name, text]) => [name, db.prepare(text)]),
  );

  /** A transfer and its two balances. Gives both accounts as they are afterwards. */
  function post(kind, source, target, amount, { key, round, at, day }) {
    const [staked, paid] = [kind === "stake" ? amount : 0, kind === "payout" ? amount : 0];
    const from = sql.changeAccount.get({ name: source, amount: -amount, day, staked, paid: 0 });
    const to = sql.changeAccount.get({ name: target, amount, day, staked: 0, paid });
    const [left, held] = [from.balance, to.balance];
    sql.transfer.run({ key, kind, amount, source, target, left, held, at, day, round });
    return { from, to };
  }

  return { sql, post, transaction: db.transaction((work) => work()).immediate };
}

module.exports = { moment, openStore };
