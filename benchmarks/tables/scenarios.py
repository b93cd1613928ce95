"""What is done to a server. A scenario yields its rows: a name, and the figures of each run.

`client_cpu` is the share of its core that the load client used: near 100%, a row measures the
client and not the server. `server_cpu_us_per_bet` is user and system time, and includes the totals
that follow the bets. Linux counts it in steps of 10 ms, so it is coarse in `idle`.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from benchmarks.tables import evenings, floor, padding
from benchmarks.tables.load import Figures, Load
from benchmarks.tables.servers import CasinoServe, PlainChannels, Server

FLOOD_SECONDS = 2
IDLE_BETS = 30
CARDS_SECONDS = 8
SEATS = 7
HOLDEM_SEATS = 6
SOAK_PLAYERS = 500
SOAK_STRETCH_SECONDS = 30
STORED_BETS = 100_000
GUESTS = (FEW_GUESTS, FULL_HOUSE, _TWICE_AS_MANY) = (50, 500, 1000)

Rows = Iterator[tuple[str, list[Figures]]]


@dataclass(frozen=True)
class Plan:
    runs: int
    scale: float
    soak_minutes: float
    guests: Sequence[int] = GUESTS

    def size(self, full: int) -> int:
        return math.ceil(full * self.scale)

    def repeat(self, run: Callable[[], Figures]) -> list[Figures]:
        run()  # uncounted: it takes the seats, fills the caches and warms Node's compiler
        return [run() for _ in range(self.runs)]


def broadcast(server: Server, plan: Plan) -> Rows:
    """A crowd watches one player bet: from their `ready` to the last socket's `settled`.

    The commit is included. Then all sit, for the growth of a fresh server's memory per socket.
    """
    server.start()  # with no memory left over from other crowds
    with Load(server) as load:
        load.do("gather", table="broadcast", players=1)
        load.do("spin")
        before = server.resident_bytes()
        load.do("gather", table="broadcast", players=plan.size(1000))
        yield "spin to 1,000", plan.repeat(lambda: load.do("spin"))
        if isinstance(server, PlainChannels):  # its time grows with the square of the crowd
            return
        load.do("gather", table="broadcast", players=plan.size(5000))
        yield "spin to 5,000", plan.repeat(lambda: load.do("spin"))

        def weigh() -> Figures:
            load.do("ping")
            return {"kb_per_socket": (server.resident_bytes() - before) / plan.size(5000) / 1000}

        load.do("sit")
        yield "memory", plan.repeat(weigh)


def throughput(server: Server, plan: Plan) -> Rows:
    """Each player at one wheel bets again as soon as they have their `ack`."""
    yield "throughput", _floods(server, plan, "throughput", 200)


def burst(server: Server, plan: Plan) -> Rows:
    """All the players at one wheel bet at the same moment: until the last `ack`."""
    with Load(server) as load:
        load.do("gather", table="burst", players=plan.size(1000))
        yield "burst", plan.repeat(lambda: _then_next_round(load, load.do("burst")))


def idle(server: Server, plan: Plan) -> Rows:
    """One player bets, with a pause between bets: from each to its `ack`."""
    with Load(server) as load:
        load.do("gather", table="idle", players=1)
        yield "idle", plan.repeat(lambda: _then_next_round(load, load.do("idle", bets=IDLE_BETS)))


def settle(server: Server, plan: Plan) -> Rows:
    """Each player covers ten spots, one of which must win, and says `ready`.

    From the last `ready` until everyone has `settled`, their own result and their new balance.
    At baccarat they cover all five spots. At craps a roll counts only if a point is on, and most
    of the ten bets stood before it and stand after it.
    """
    with Load(server) as load:
        load.do("gather", table="settle", players=plan.size(1000))
        yield "settle", plan.repeat(lambda: load.do("settle"))
    with Load(server) as load:
        load.do("gather", table="settle-baccarat", players=plan.size(1000))
        yield "settle baccarat", plan.repeat(lambda: load.do("settleBaccarat"))
    with Load(server) as load:
        load.do("gather", table="settle-craps", players=plan.size(1000))
        yield "settle craps", plan.repeat(lambda: load.do("settleCraps"))
        load.do("leave")  # or the table would give their bets back during another scenario


def reconnect(server: Server, plan: Plan) -> Rows:
    """Seated players drop their sockets and open new ones at once: until the last snapshot.

    A handshake that the server gives up on is tried again, and counted in `retries`.
    """
    with Load(server) as load:
        load.do("gather", table="reconnect", players=plan.size(1000))
        load.do("sit")
        yield "reconnect", plan.repeat(lambda: load.do("reconnect"))


def players(server: Server, plan: Plan) -> Rows:
    """`throughput` with ten times the players, for the server's CPU time per bet."""
    yield "200 players", _floods(server, plan, "players", 200)
    yield "2,000 players", _floods(server, plan, "players", 2000)


def start(server: Server, plan: Plan) -> Rows:
    """From launching a casino that has just been played in to a 200 from `/healthz`."""
    yield "start", plan.repeat(lambda: {"ms": server.start() * 1000})


def blackjack(server: Server, plan: Plan) -> Rows:
    """Full tables play on, taking 1 to 4 s over a bet and 1 to 2.5 s over a choice.

    From a choice until the last player at its table has the event that follows.
    """
    yield "blackjack", _choices(server, plan, "blackjack", floor.BLACKJACK_TABLES, SEATS)


def holdem(server: Server, plan: Plan) -> Rows:
    """Full tables play on, timed as `blackjack` is and as slow over a choice.

    Each player sends a seed as a hand opens, as the page does.
    """
    yield "holdem", _choices(server, plan, "holdem", floor.HOLDEM_TABLES, HOLDEM_SEATS)


def history(server: Server, plan: Plan) -> Rows:
    """`throughput` with ten times the bets on file, for the server's CPU time per bet."""
    with Load(server) as load:  # the rows that are then copied
        load.do("gather", table="history", players=1)
        load.do("spin")
    stored = plan.size(STORED_BETS // padding.BETS_PER_ROUND)
    for row, rounds in (("history", range(stored)), ("history × 10", range(stored, 10 * stored))):
        server.stop()
        padding.pad(server.database, rounds, plan.size(200))
        server.start()
        yield row, _floods(server, plan, "history", 200)


def soak(server: Server, plan: Plan) -> Rows:
    """One long run, told in stretches, in which each player places two bets a round.

    It times how long after its deadline each spin and each new round reaches a player. The growth
    of memory is the last quarter's median over the second quarter's.
    """
    stretches = max(2, round(plan.soak_minutes * 60 / SOAK_STRETCH_SECONDS))
    with Load(server) as load:
        for number in range(floor.SOAK_TABLES):
            crowd = plan.size(SOAK_PLAYERS // floor.SOAK_TABLES)
            load.do("gather", table=f"soak-{number}", players=crowd)
        load.do("play", game="roulette")
        seen = [
            load.do("watch", seconds=SOAK_STRETCH_SECONDS) | {"mb": server.resident_bytes() / 1e6}
            for _ in range(stretches)
        ]
    quarter, memory = max(1, stretches // 4), [stretch["mb"] for stretch in seen]
    early, late = median(memory[quarter : 2 * quarter]), median(memory[-quarter:])
    whole = {"memory_growth": late / early, "latest_ms": max(s["worst_ms"] for s in seen)}
    yield "soak, by stretch", seen
    yield "soak", [whole]


def night(server: CasinoServe, plan: Plan) -> Rows:
    """Guests come by ticket within two minutes, and play on for another. See `evenings`."""
    return _evenings(server, plan, "night", evenings.at_a_night)


def house(server: CasinoServe, plan: Plan) -> Rows:
    """The same in half the time, in a casino without a night, where all then cash out."""
    return _evenings(server, plan, "house", evenings.in_the_house)


def _evenings(
    server: CasinoServe, plan: Plan, name: str, spend: Callable[..., evenings.Parts]
) -> Rows:
    for guests in plan.guests:
        for part, figures in spend(server, plan.size(guests), plan.scale):
            yield evening_row(name, guests, part), [figures]


def evening_row(name: str, guests: int, part: str) -> str:
    return f"{name} of {guests:,}, {part}"


def _choices(server: Server, plan: Plan, game: str, tables: int, seats: int) -> list[Figures]:
    with Load(server) as load:
        for number in range(plan.size(tables)):
            load.do("gather", table=f"{game}-{number}", players=seats)
        load.do("play", game=game)
        return plan.repeat(lambda: load.do("watch", seconds=CARDS_SECONDS))


def _floods(server: Server, plan: Plan, table: str, crowd: int) -> list[Figures]:
    with Load(server) as load:
        load.do("gather", table=table, players=plan.size(crowd))
        return plan.repeat(lambda: _then_next_round(load, load.do("flood", seconds=FLOOD_SECONDS)))


def _then_next_round(load: Load, figures: Figures) -> Figures:
    load.do("nextRound")
    return figures


class Scenario(NamedTuple):
    run: Callable[..., Rows]
    players: int


SCENARIOS = {
    "broadcast": Scenario(broadcast, 5000),
    "throughput": Scenario(throughput, 200),
    "burst": Scenario(burst, 1000),
    "idle": Scenario(idle, 1),
    "settle": Scenario(settle, 1000),
    "reconnect": Scenario(reconnect, 1000),
    "players": Scenario(players, 2000),
    "start": Scenario(start, 0),
    "blackjack": Scenario(blackjack, floor.BLACKJACK_TABLES * SEATS),
    "holdem": Scenario(holdem, floor.HOLDEM_TABLES * HOLDEM_SEATS),
    "history": Scenario(history, 200),
    "night": Scenario(night, 0),
    "house": Scenario(house, 0),
    "soak": Scenario(soak, SOAK_PLAYERS),
}
