"""Where an evening is spent: at a night, or in a house that holds none. Each is a new casino."""

import json
import math
import re
import tomllib
import uuid
from abc import ABC, abstractmethod
from importlib.resources import files
from typing import Any

import tomli_w

from benchmarks.tables import Failure
from benchmarks.tables.servers import Server, add_players
from tests.support.clients import Visitor
from tests.support.people import PASSWORD
from tests.support.server import wait_until

# Of every twenty guests, so many choose each game.
POPULARITY = {"roulette": 7, "blackjack": 4, "baccarat": 2, "craps": 2, "holdem": 2, "slots": 3}
FROM_THE_STARTING_LOBBY = ["wheel", "european", "classic", "punto-banco", "dice", "card-room"]
MACHINES = ["harvest", "greenhouse"]
SEATED = {"blackjack": 7, "holdem": 6}
NIGHT = "gala"

Json = dict[str, Any]


class Venue(ABC):
    staff: Visitor

    def __init__(self, server: Server, guests: int) -> None:
        self.server, self.casino, self.guests = server, server.casino, guests

    def open(self) -> Json:
        """And give the load client's plan for the evening."""
        self.server.wipe()
        self.casino.import_floor(*self.house_tables(), capacity=2 * self.guests)
        people = self.prepare()
        self.server.start()
        link = wait_until(lambda: re.search(r"/setup/\S+", self.casino.output))
        self.staff = self.casino.visitor()
        self._post(link[0], username="manager", password1=PASSWORD, password2=PASSWORD)
        plan = {"people": people, "places": self.places(), "sights": self.sights()}
        return plan | {"staff": dict(self.staff.http.cookies)}

    def house_tables(self) -> list[Json]:
        return []

    @abstractmethod
    def prepare(self) -> list[Json]:
        """Before the server starts. Gives the guests."""

    @abstractmethod
    def paths_to(self, game: str) -> list[str]: ...

    @abstractmethod
    def sights(self) -> dict[str, str]:
        """The pages that guests look at between tables, by the name of their figure."""

    @abstractmethod
    def call_last_orders(self) -> None: ...

    def places(self) -> list[tuple[str, str]]:
        """Each as often as it is to be chosen."""
        paths = {game: self.paths_to(game) for game in POPULARITY}
        whole = math.lcm(*map(len, paths.values()))
        return [
            (game, path)
            for game, share in POPULARITY.items()
            for path in paths[game] * (share * whole // len(paths[game]))
        ]

    def _post(self, path: str, **form: str) -> None:
        if (answer := self.staff.post(path, **form)).status_code != 302:
            raise Failure(f"{path} answered {answer.status_code}.")

    def _run(self, *arguments: str, stdin: str | None = None) -> None:
        if (done := self.casino.run(*arguments, stdin=stdin)).returncode:
            raise Failure(done.stderr)


class Night(Venue):
    """Guests come by ticket, and full tables overflow."""

    def prepare(self) -> list[Json]:
        tables = [each | {"overflow": each["game"] in SEATED} for each in _usual_tables()]
        night = {
            "night": {"slug": NIGHT, "name": "Gala", "starting_chips": "500.00"},
            "top_ups": [{"label": "Some more", "chips": "250.00", "donation": "5.00"}],
            "raffle": {"chips_per_ticket": "100.00", "prizes": ["A hamper", "A plant"]},
            "tables": tables,
        }
        names = "".join(f"Guest {number}\n" for number in range(self.guests))
        self._run("import", "night", "-", stdin=tomli_w.dumps(night))
        self._run("import", "guests", "-", "--night", NIGHT, stdin=f"name\n{names}")
        self._run("night", "open", NIGHT)
        tickets = self.casino.sql("SELECT id, code FROM nights_ticket")
        return [{"nickname": f"Guest{pk}", "ticket": pk, "code": code} for pk, code in tickets]

    def paths_to(self, game: str) -> list[str]:
        slugs = [each["slug"] for each in _usual_tables() if each["game"] == game]
        return [f"/tables/{NIGHT}-{slug}/{'free-seat/' * (game in SEATED)}" for slug in slugs]

    def sights(self) -> dict[str, str]:
        results = f"/nights/{NIGHT}/"
        return {"history": "/history/", "standings": results, "my_night": f"{results}me/"}

    def call_last_orders(self) -> None:
        self._post(f"/nights/{NIGHT}/host/do/last_orders/")


class House(Venue):
    """Guests are logged in and have chips, and there are seats for all."""

    def house_tables(self) -> list[Json]:
        tables = []
        for each in _usual_tables():
            playing = self.guests * POPULARITY[each["game"]] / sum(POPULARITY.values())
            alike = math.ceil(playing / SEATED.get(each["game"], playing))
            tables += [each, *(each | {"slug": f"{each['slug']}-{n}"} for n in range(1, alike))]
        return tables

    def prepare(self) -> list[Json]:
        add_players(self.casino, self.guests)
        logins = json.loads(self.server.logins.read_text())
        return [
            {"nickname": each["nickname"], "cookies": {"sessionid": each["session"]}}
            for each in logins
        ]

    def paths_to(self, game: str) -> list[str]:
        return [f"/tables/{each['slug']}/" for each in self.house_tables() if each["game"] == game]

    def sights(self) -> dict[str, str]:
        return {"history": "/history/", "standings": "/standings/", "cashier": "/cashier/"}

    def call_last_orders(self) -> None:
        form = {"why": "The evening is over", "key": uuid.uuid4().hex}
        self._post("/admin/casino/night/do/last_orders/", **form)


def _usual_tables() -> list[Json]:
    floor = tomllib.loads(files("casino.setup").joinpath("starting_floor.toml").read_text("utf-8"))
    return [each for each in floor["tables"] if each["slug"] in FROM_THE_STARTING_LOBBY + MACHINES]
