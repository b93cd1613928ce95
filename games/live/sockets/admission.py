"""Who may open a table's socket."""

from collections.abc import Collection
from typing import NamedTuple

from accounts import door, socket_auth
from accounts.models import DoorPolicy
from accounts.socket_auth import SocketLogin
from games.access import floors_open_to
from games.engine.game import AnyGame
from games.models import Table


class Applicant(NamedTuple):
    session_key: str
    slug: str


class Admission(NamedTuple):
    login: SocketLogin
    table_id: int
    game: AnyGame
    commands_per_second: int


def look_up(applicants: Collection[Applicant]) -> dict[Applicant, Admission]:
    tables = Table.with_slugs({applicant.slug for applicant in applicants})
    players = socket_auth.logged_in(
        {applicant.session_key for applicant in applicants if applicant.slug in tables}
    )
    door.notice(*{*players.values()})
    logins = {key: SocketLogin.of(player, key) for key, player in players.items()}
    admitted, pace = socket_auth.admitted(logins.values()), DoorPolicy.current().commands_per_second
    floors = floors_open_to(players.values())
    return {
        applicant: Admission(login, table.pk, table.rules, pace)
        for applicant in applicants
        if (table := tables.get(applicant.slug))
        and (login := logins.get(applicant.session_key))
        and login in admitted
        and (login.player_id, table.night_id) in floors
    }
