"""The tables. Each scenario has its own, so that none meets the seats that another has left."""

from tests.support.server import roulette

COMMANDS_PER_SECOND = 1000
HOUSE = {
    "commands_per_second": COMMANDS_PER_SECOND,
    "capacity": 10_000,
    "idle_minutes": 24 * 60,
    "reminder_minutes": 24 * 60,
}

BLACKJACK_TABLES = 100
HOLDEM_TABLES = 50
SOAK_TABLES = 5


def tables() -> list[dict]:
    stakes = {"min_stake": "0.10", "betting_seconds": 3600}
    # Where a result is timed, the next round must not open while it is on its way.
    pauses = dict.fromkeys(["broadcast", "settle"], 1)
    pauses |= dict.fromkeys(["throughput", "burst", "idle", "reconnect", "players", "history"], 0)
    return [
        *(roulette(slug, **stakes, result_seconds=pause) for slug, pause in pauses.items()),
        *(roulette(f"soak-{n}", betting_seconds=10, result_seconds=3) for n in range(SOAK_TABLES)),
        *(_table(f"blackjack-{n}", "blackjack", "house") for n in range(BLACKJACK_TABLES)),
        *(_table(f"holdem-{n}", "holdem", "no-limit") for n in range(HOLDEM_TABLES)),
        _table("settle-baccarat", "baccarat", "punto-banco", **stakes, result_seconds=1),
        _table("settle-craps", "craps", "standard", **stakes, result_seconds=1),
    ]


def _table(slug: str, game: str, rules: str, **settings: object) -> dict:
    return {"slug": slug, "name": slug.title(), "game": game, "rules": rules, **settings}
