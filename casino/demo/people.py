"""The demo's invented people. They go through the same door and cashier as anyone else."""

import itertools
import random
import secrets
from datetime import date, timedelta
from uuid import uuid4

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.audit_trail import Attribution
from accounts.models import DoorPolicy, Player, Presence, User
from accounts.socket_auth import SocketLogin
from cashier.counter import buy_chips
from cashier.ledger import wallet_of
from casino.actions.adjusting import Adjustment, adjust_purses
from casino.actions.joining import join

# The door allows no brackets in a name, so no guest can pass for a bot, or take the manager's.
BOT_MARK = " (bot)"
MANAGER = "Manager (demo)"

GUEST_BUY_IN = 500_00
PURSE_REFILL = 1_000_00


def manager() -> User:
    """Whatever was done to this account in the back office, it can do everything again."""
    powers = {"is_active": True, "is_staff": True, "is_superuser": True}
    return User.objects.update_or_create(username=MANAGER, defaults=powers)[0]


def new_bot(name: str) -> Player:
    return _register(name + BOT_MARK, first_name=name)


def is_bot(nickname: str) -> bool:
    return nickname.endswith(BOT_MARK)


@transaction.atomic
def new_guest() -> Player:
    DoorPolicy.locked()  # or two guests could pick the same number
    names = (_("Guest %(number)s") % {"number": number} for number in itertools.count(1))
    nickname = next(name for name in names if not User.objects.name_in_use(name))
    guest = _register(nickname, first_name=_("Guest"))
    if guest.presence == Presence.INSIDE:
        buy(guest, GUEST_BUY_IN)
    return guest


def log_in(bot: Player) -> SocketLogin:
    """The tables take commands only from a player who has a session."""
    session = SessionStore()
    session.set_expiry(timedelta(days=365))
    session.create()
    assert session.session_key
    return SocketLogin.of(bot, session.session_key)


def buy(player: Player, money: int) -> None:
    """Buy chips. If the purse is short, the manager refills it first, and the books say so."""
    if wallet_of(player.pk).purse < money:
        attribution = Attribution(manager(), _("The demo refills a purse that has run out."))
        adjust_purses([player], Adjustment(max(money, PURSE_REFILL), uuid4().hex, attribution))
    buy_chips(player, money, uuid4().hex)


def any_birth_date() -> date:
    return date(1950, 1, 1) + timedelta(days=random.randrange(45 * 365))


def _register(nickname: str, first_name: str) -> Player:
    user = User(username=nickname)
    user.set_unusable_password()
    newcomer = Player(
        user=user,
        nickname=nickname,
        document_type=Player.DocumentType.OTHER,
        document=f"DEMO{secrets.token_hex(6).upper()}",  # no real person's number
        first_name=first_name,
        last_name=_("Invented"),
        address=_("1 Imaginary Street"),
        birth_date=any_birth_date(),
    )
    if refusal := join(newcomer):
        raise refusal
    return newcomer
