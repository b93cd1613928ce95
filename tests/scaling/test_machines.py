"""Two machines, each with its own data folder, on one PostgreSQL and one Redis."""

import re
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from casino.config.environment import POOL_SIZE
from tests.support.people import PASSWORD
from tests.support.server import wait_until
from tests.support.services import Postgres, Redis

# What this one learns of the other's doings, it can only have from Redis.
WITHOUT_POLLS = """
from casino import cli
cli.set_up()
from games.live.sockets import revalidation
from games.live.writer import scheduler
scheduler.POLL_SECONDS *= 10_000
revalidation.PASS_SECONDS *= 10_000
cli.main()
"""


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    folder = tmp_path_factory.mktemp("services")
    with Postgres(folder, fsync="off", max_connections=40) as postgres, Redis(folder) as redis:
        yield postgres, redis


@pytest.fixture(scope="module")
def machines(new_machine, services):
    """They start at the same moment, on an empty database."""
    postgres, redis = services
    url = postgres.new_database()
    first, second = new_machine(url, redis.url), new_machine(url, redis.url)
    second.command = (sys.executable, "-c", WITHOUT_POLLS)
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda machine: machine.start(), [first, second]))


def test_the_first_staff_link_login_links_and_sessions_hold_on_both(machines):
    first, second = machines
    assert second.setup_link == first.setup_link.replace(first.url, second.url)
    staff = first.staff()
    assert second.visitor().get(second.setup_link).status_code == 404
    first.guest("Forgetful")
    players = staff.get(f"{second.url}/admin/accounts/player/").text
    ids = re.search(r"/player/(\d+)/change/", players)[1]
    page = staff.post("/admin/accounts/player/do/login_link/", ids=ids, why="Lost").text
    guest = second.visitor()
    form = guest.get(re.search(r"/login/\w+/[\w-]+/", page)[0]).headers["location"]
    assert guest.post(form, new_password1=PASSWORD, new_password2=PASSWORD).status_code == 302
    assert guest.at_table("wheel", url=first.url).snapshot["you"]["player"] == "Forgetful"


def test_redis_tells_the_other_machine_of_tables_chips_and_logouts(machines):
    first, second = machines
    guest = first.guest("Ana")
    near, far = guest.at_table("wheel"), guest.at_table("wheel", url=second.url)
    near.do("say", text="Hello")
    assert far.next("chat")["lines"][0]["text"] == "Hello"
    guest.buy("100")
    far.next("balance", lambda balance: balance["chips"] == "98.00")
    guest.post("/logout/")
    far.next("dismissed")


def test_a_command_in_another_time_zone_is_refused(machines, new_machine):
    env = machines[0].env
    abroad = new_machine(env["CASINO_DATABASE_URL"], "")
    abroad.env["CASINO_TIME_ZONE"] = "Asia/Tokyo"
    done = abroad.run("close-day")
    assert done.returncode == 1
    assert "time zone Europe/Madrid, and this command is in Asia/Tokyo" in done.stderr


def test_more_workers_than_postgresql_has_connections_for_get_a_warning(machines):
    first = machines[0]
    assert "max_connections" not in first.output
    done = first.run("serve", "--workers", "4", "--port", str(first.port))  # taken: it ends there
    assert "may need 40 connections, and PostgreSQL allows 37" in done.stderr


def test_play_goes_on_without_redis(machines, services):
    (first, second), (_, redis) = machines, services
    guest = second.guest("Bo", buys="100")
    near, far = guest.at_table("twenty-one"), guest.at_table("twenty-one", url=first.url)
    redis.kill()
    try:
        wait_until(lambda: "Redis is away" in first.output)
        near.do("say", text="Still here")
        assert far.next("chat")["lines"][0]["text"] == "Still here"
    finally:
        redis.start()
    wait_until(lambda: "Redis is back" in first.output)


def test_no_page_fails_on_a_connection_from_before_postgresql_restarted(machines, services):
    second, (postgres, _) = machines[1], services
    guests = [second.guest(f"Guest{number}") for number in range(POOL_SIZE // 2)]
    with ExitStack() as stack:  # pages that wait for a lock make the pool grow
        pool = stack.enter_context(ThreadPoolExecutor(len(guests)))
        holder = stack.enter_context(psycopg.connect(second.env["CASINO_DATABASE_URL"]))
        holder.execute("LOCK TABLE django_session")
        pages = pool.map(lambda guest: guest.get("/door/").status_code, guests)
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        wait_until(lambda: holder.execute(waiting).fetchone()[0] >= len(guests))
    assert set(pages) == {200}
    second.process.send_signal(signal.SIGSTOP)  # so that nothing but the pages finds the dead ones
    postgres.stop()
    postgres.start()
    second.process.send_signal(signal.SIGCONT)
    assert [guest.get("/door/").status_code for guest in guests] == [200] * len(guests)
