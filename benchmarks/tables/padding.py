"""Made-up history for an SQLite casino that has played a round: copies of its rows, with new keys.

Playing a million bets would take too long. `casino audit` would not pass these.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

BETS_PER_ROUND = 100
BETS_PER_SHARE = 20


def pad(database: Path, rounds: range, players: int) -> None:
    """Add the rounds with these numbers, with their bets and their players' shares."""
    bets = range(rounds.start * BETS_PER_ROUND, rounds.stop * BETS_PER_ROUND)
    players = max(players, BETS_PER_ROUND // BETS_PER_SHARE)
    round_id = f"'past-' || (n / {BETS_PER_ROUND})"
    player = f"(SELECT min(id) FROM accounts_player) + n / {BETS_PER_SHARE} % {players}"
    round_ = {"id": round_id, "number": "-1 - n", "record": "NULL"}
    share = {"round_id": round_id, "player_id": player}
    move = share | {"step": "-1 - n", "receipt": f"({player}) || ':' || hex(randomblob(6))"}
    stake = {"key": f"{round_id} || ':' || n", "round": round_id}
    stake["source_id"] = f"'chips:' || ({player})"
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA cache_size=-500000")
        with db:
            _copy(db, "games_round", "number IS NOT NULL", bets[::BETS_PER_ROUND], round_)
            _copy(db, "games_share", "staked > 0", bets[::BETS_PER_SHARE], share)
            _copy(db, "games_move", "receipt IS NOT NULL", bets, move)
            _copy(db, "cashier_transfer", "kind = 'stake'", bets, stake)


def _copy(
    db: sqlite3.Connection, table: str, example: str, numbers: range, changes: dict[str, str]
) -> None:
    columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
    values = ({"id": "NULL"} | changes).get
    db.execute(
        f"""WITH RECURSIVE numbers(n) AS
              (SELECT :first UNION ALL SELECT n + :step FROM numbers WHERE n < :last)
            INSERT INTO {table} SELECT {", ".join(values(c, f'old."{c}"') for c in columns)}
            FROM (SELECT * FROM {table} WHERE {example} LIMIT 1) AS old, numbers""",
        {"first": numbers[0], "step": numbers.step, "last": numbers[-1]},
    )
