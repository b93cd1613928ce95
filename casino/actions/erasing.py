"""Erase a player's personal data. Their money and rounds stay in the books, under a number."""

from axes.utils import reset as forget_failed_logins
from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from accounts import door
from accounts.audit_trail import Attribution
from accounts.models import DoorEntry, DoorPolicy, Exclusion, Player, User
from accounts.protection import exclude_oneself
from casino.once import clear_receipt_messages
from core.json_text import as_json
from core.refusals import Refusal, gettext_noop
from core.steady_clock import LEEWAY
from games.models import ChatLine, Event, Move, Table
from games.tables import lock_tables, raise_steps
from nights.erasing import erase_tickets, logins_for_other_nights, remove_unused_tickets

_BLANKS = {"document": None, "first_name": "", "last_name": "", "address": "", "birth_date": None}


@transaction.atomic
def erase(player: Player, attribution: Attribution) -> None:
    """With their logins for other nights. An exclusion of their document stays on the list."""
    DoorPolicy.locked()
    lock_tables()
    logins = [*logins_for_other_nights(player), player]
    remove_unused_tickets(player)
    for each in logins:
        _erase_one(each, attribution)
    transaction.on_commit(_empty_the_journal, robust=True)


def _erase_one(player: Player, attribution: Attribution) -> None:
    # Tables hold a round's nicknames in memory until the next one opens. One that remembers
    # reads them again, since a player's stakes may go from round to round without a break.
    now = timezone.now()
    is_over = Q(round__finished_at__gt=now + LEEWAY)  # from before the clock was put back
    moves = Move.objects.filter(player=player, round__memory__isnull=True)
    if moves.filter(~is_over, round__deadline__gt=now).exists():
        message = gettext_noop("%(player)s is in a round that is not over. Try again after it.")
        raise Refusal("in_play", message, player=player.nickname)
    door.check_out(player)
    Event.objects.filter(text__contains=as_json(player.nickname)).delete()
    ChatLine.objects.filter(player=player).delete()
    DoorEntry.objects.filter(player=player).update(masked_document="")
    clear_receipt_messages()
    _keep_exclusions(player)
    forget_failed_logins(username=player.nickname_key)

    login, number = player.user, f"#{player.pk}"  # no guest can choose such a name
    player.user = User.objects.get_or_create(username=number, is_active=False)[0]
    for name, blank in (_BLANKS | {"nickname": number}).items():
        setattr(player, name, blank)
    player.awaits_name_check = player.awaits_photo_check = player.is_set_apart = False
    player.inherited_key = ""
    player.save()
    erase_tickets(player)
    if not login.is_staff and login != player.user:
        login.delete()
    # Machines list their winners by name, and every table shows its chat.
    raise_steps(list(Table.objects.values_list("pk", flat=True)))
    erased = dict.fromkeys(["nickname", *_BLANKS])
    attribution.record(gettext_noop("Erased a player's personal data"), player, before=erased)


def _keep_exclusions(player: Player) -> None:
    is_known = player.document or player.first_name  # a guest list gives a name
    if is_known and player.break_until and player.break_until > timezone.now():
        exclude_oneself(player, timezone.localdate(player.break_until))
    listed = Exclusion.objects.matching(player)
    of_a_login = listed.filter(document=None)
    shares_its_key = Player.objects.filter(exclusion_key=player.exclusion_key).exclude(pk=player.pk)
    if player.document:
        listed.update(likeness=player.likeness)
    elif is_known:
        listed.filter(likeness=None).update(likeness=player.likeness)
    elif not (player.user.is_staff or shares_its_key.exists()):
        of_a_login.delete()  # it bars only the login, which goes
    of_a_login.update(name="", name_search="")


def _empty_the_journal() -> None:
    """SQLite's write-ahead log still holds the rows as they were."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
