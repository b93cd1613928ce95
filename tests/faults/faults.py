"""The faults. Each is done from outside, and calls `trial.repairing()` as its cause ends."""

import resource
import signal
import struct
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import timedelta
from random import Random
from typing import NamedTuple

import psutil

from tests.faults import stored
from tests.faults.setups import has_ended
from tests.support.laptop import asleep, suspended
from tests.support.workers import socket_on

BUSY_TIMEOUT = 10
IDLE_SECONDS = 15
MOST_KILLS_AT_ONCE = 5


def kill(trial):
    _kill_once(trial)
    for _ in range(MOST_KILLS_AT_ONCE - 1):  # what was aimed at may end just before one falls
        if trial.lacks_a_kill_with_stakes_standing() or trial.lacks_a_kill_with_cards_out():
            trial.setup.start()
            trial.prove_play()
            _kill_once(trial)
    trial.repairing()
    trial.setup.start()


def _kill_once(trial):
    trial.aim()
    trial.setup.kill()
    trial.note_phases()


def kill_worker(trial):
    setup = trial.setup
    victim = max(setup.workers(), key=lambda worker: _count_sockets(worker, setup.casino.port))
    victim.kill()
    trial.repairing()
    trial.recover()  # on the other worker, without waiting for a new one

    def has_successor():
        return has_ended(victim) and sum(map(_is_listening, setup.workers())) == 2

    trial.wait_for("the worker to be replaced", has_successor)


def restart_redis(trial):
    trial.setup.redis.kill()
    trial.prove_play()  # which must not need Redis
    trial.repairing()
    trial.setup.redis.start()


def leave_redis_idle(trial):
    trial.come_to_rest()
    time.sleep(IDLE_SECONDS)
    trial.repairing()
    trial.set_playing(True)


def restart_postgres_fast(trial):
    _restart_postgres(trial, signal.SIGINT)


def restart_postgres_immediate(trial):
    """With no checkpoint, so that it comes back through crash recovery."""
    _restart_postgres(trial, signal.SIGQUIT)


def _restart_postgres(trial, how):
    postgres = trial.setup.postgres
    trial.keep_sockets()
    postgres.process.send_signal(how)
    postgres.process.wait(60)
    trial.sit_out_outage()
    postgres.start()


def freeze_worker(trial):
    """While it holds a lock. A guest on the other worker must be able to go on meanwhile."""
    setup = trial.setup
    spared, victim = sorted(setup.workers(), key=lambda w: _count_sockets(w, setup.casino.port))
    witness = socket_on(setup.casino, spared, trial.witness, trial.bots[0].game)
    with ExitStack() as frozen:

        def is_caught_with_a_lock():
            frozen.close()
            time.sleep(trial.random.uniform(0, 0.02))
            frozen.enter_context(suspended(victim))
            return _holds_a_lock(setup, victim)

        trial.wait_for("the worker to hold a lock", is_caught_with_a_lock)
        trial.wait_for("the other worker to go on", lambda: witness.ask("leave")["type"] == "ack")
        trial.wait_for("its locks to be taken away", lambda: not _holds_a_lock(setup, victim))
        trial.repairing()
    witness.connection.close()


def _holds_a_lock(setup, worker):
    ports = {each.laddr.port for each in worker.net_connections("tcp")}
    idle = "state = 'idle in transaction' AND backend_xid IS NOT NULL"
    holders = setup.query(f"SELECT client_port FROM pg_stat_activity WHERE {idle}")
    return any(port in ports for (port,) in holders)


def sleep(trial):
    """For longer than any of the tables' clocks, none of which may run out for it."""
    setup = trial.setup
    trial.wait_for_a_clock()
    before = stored.last_move(setup.query)
    with asleep(setup.casino):
        time.sleep(trial.random.uniform(2.5, 3.5))
        woke_at = setup.wall_clock.now()
        trial.repairing()
    trial.recover()
    trial.check_nobody_was_rushed(woke_at, before)


def change_the_clock(trial):
    """One way, and once rounds have been played to their end by that time, the other."""
    setup = trial.setup
    seconds = trial.random.choice([-1, 1]) * trial.random.uniform(600, 3 * 3600)
    for jump in (seconds, -seconds):
        trial.set_playing(True)
        trial.wait_for_a_clock()
        before, lands_at = stored.last_move(setup.query), setup.wall_clock.now()
        setup.wall_clock.jump(jump)
        if jump > 0:
            trial.prove_play()
            trial.check_nobody_was_rushed(lands_at + timedelta(seconds=jump), before)
        trial.come_to_rest()  # which a stalled round never does
    trial.repairing()


def lock_briefly(trial):
    _lock(trial, trial.random.uniform(0.2, 1.5), must_be_told=False)


def lock_past_timeout(trial):
    _lock(trial, BUSY_TIMEOUT + trial.random.uniform(0.5, 2), must_be_told=True)


def _lock(trial, seconds, must_be_told):
    trial.keep_sockets()
    with closing(trial.setup.connect()) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        trial.sit_out_outage(seconds, must_be_told)


def fill_disk(trial):
    """A limit on the size of the server's files tears one commit, and then fails every write."""
    server = psutil.Process(trial.setup.casino.process.pid)
    soft, hard = server.rlimit(resource.RLIMIT_FSIZE)
    trial.keep_sockets()
    room = _end_of_log(trial.setup.file) + trial.random.randrange(1, 100_000)
    server.rlimit(resource.RLIMIT_FSIZE, (room, hard))
    time.sleep(trial.random.uniform(0.3, 0.6))
    server.rlimit(resource.RLIMIT_FSIZE, (0, hard))
    # A commit that was written just before the limit may still be on its way to the disk.
    with closing(trial.setup.connect()) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
    trial.sit_out_outage()
    server.rlimit(resource.RLIMIT_FSIZE, (soft, hard))


def _end_of_log(file):
    """Where SQLite will write next in its WAL, which it reuses: sqlite.org/walformat.html."""
    page_size, frames = struct.unpack_from(
        "=HI", file.with_name(f"{file.name}-shm").read_bytes(), 14
    )
    return 32 + frames * (24 + page_size)


def _count_sockets(worker, port):
    return sum(each.laddr.port == port and bool(each.raddr) for each in worker.net_connections())


def _is_listening(worker):
    with suppress(psutil.NoSuchProcess):
        return any(each.status == psutil.CONN_LISTEN for each in worker.net_connections())
    return False


class Fault(NamedTuple):
    name: str
    cause: Callable
    weight: int  # low for those that take long, so that both set-ups end at about the same time


FAULTS = {
    "sqlite": [
        Fault("kill -9", kill, 68),
        Fault("file locked briefly", lock_briefly, 17),
        Fault("file locked past the timeout", lock_past_timeout, 5),
        Fault("disk full", fill_disk, 30),
        Fault("sleep", sleep, 12),
        Fault("clock changed", change_the_clock, 12),
    ],
    "postgres": [
        Fault("kill -9", kill, 22),
        Fault("one worker killed", kill_worker, 24),
        Fault("Redis restarted", restart_redis, 14),
        Fault("Redis idle", leave_redis_idle, 1),
        Fault("PostgreSQL restarted, fast", restart_postgres_fast, 8),
        Fault("PostgreSQL restarted, immediate", restart_postgres_immediate, 11),
        Fault("one worker frozen", freeze_worker, 8),
        Fault("sleep", sleep, 8),
        Fault("clock changed", change_the_clock, 8),
    ],
}


def plan(setups, count, seed):
    """The faults of each set-up: every kind once, if there is room, and the rest by weight."""
    random = Random(seed)
    every_kind = [(name, fault) for name in setups for fault in FAULTS[name]]
    drawn = random.sample(every_kind, min(count, len(every_kind)))
    weights = [fault.weight for _, fault in every_kind]
    drawn += random.choices(every_kind, weights, k=count - len(drawn))
    random.shuffle(drawn)
    plans = {name: [fault for where, fault in drawn if where == name] for name in setups}
    return {name: faults for name, faults in plans.items() if faults}
