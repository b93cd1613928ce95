"""Put players inside a casino, logged in and with chips, and print their logins as JSON.

    python -m benchmarks.tables.players COUNT

Registering thousands through the page would spend minutes on hashing passwords.
"""

import json
import os
import sys
from datetime import date

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
django.setup()

from django.contrib import auth  # noqa: E402
from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.db import transaction  # noqa: E402
from django.utils.crypto import get_random_string  # noqa: E402

from accounts.models import DoorPolicy, Player, Presence, User  # noqa: E402
from cashier.commission import quote, rate_on  # noqa: E402
from cashier.ledger import open_ledger  # noqa: E402
from cashier.models import BANK, OWNER, Transfer, chips_of, purse_of  # noqa: E402

Kind = Transfer.Kind

BUY_IN = 1_000_00


def register(count: int) -> list[Player]:
    names = [f"guest{number}" for number in range(count)]
    users = [User(username=name) for name in names]
    for user in users:
        user.set_unusable_password()
        user.make_keys()
    remind_at = DoorPolicy.current().next_reminder()
    players = [
        Player(
            user=user,
            nickname=user.username,
            document_type=Player.DocumentType.OTHER,
            document=f"P{user.pk:07}",
            birth_date=date(1990, 1, 1),
            presence=Presence.INSIDE,
            remind_at=remind_at,
        )
        for user in User.objects.bulk_create(users)
    ]
    for player in players:
        player.make_keys()
        player.exclusion_key = player.key_on_the_list()
    return Player.objects.bulk_create(players)


def buy_chips(players: list[Player]) -> None:
    with open_ledger() as ledger:
        today = rate_on(ledger.day)
        today.save()
        chips, commission = quote(BUY_IN, today.rate)
        ledger.load(name(player.pk) for player in players for name in (purse_of, chips_of))
        for pk in (player.pk for player in players):
            purse, key = purse_of(pk), f"purchase:{pk}:first"
            ledger.post(Kind.STARTING_PURSE, OWNER, purse, BUY_IN, key=f"starting-purse:{pk}")
            ledger.post(Kind.PURCHASE, purse, chips_of(pk), chips, key=key, rate=today.rate)
            ledger.post(Kind.COMMISSION, purse, BANK, commission, key=f"{key}:fee", rate=today.rate)


def log_in(players: list[Player]) -> list[dict]:
    store = SessionStore()
    sessions = [
        store.model(
            session_key=get_random_string(32).lower(),
            session_data=store.encode(_session_of(player.user)),
            expire_date=store.get_expiry_date(),
        )
        for player in players
    ]
    store.model.objects.bulk_create(sessions)
    return [
        {"id": player.pk, "nickname": player.nickname, "session": session.pk}
        for player, session in zip(players, sessions, strict=True)
    ]


def _session_of(user: User) -> dict[str, str]:
    return {
        auth.SESSION_KEY: str(user.pk),
        auth.BACKEND_SESSION_KEY: "django.contrib.auth.backends.ModelBackend",
        auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
    }


@transaction.atomic
def main() -> None:
    players = register(int(sys.argv[1]))
    buy_chips(players)
    json.dump(log_in(players), sys.stdout)


if __name__ == "__main__":
    main()
