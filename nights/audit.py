"""Check each night's books on their own, and what its results are read from."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from cashier.ledger import net_changes
from cashier.models import OWNER, Account, Transfer, chips_of, in_books_of
from core.money import format_amount
from games.engine.chance import commitment_to
from games.models import Round, Share, StandingStake
from nights.models import Night, Raffle, Ticket, TopUp
from nights.scoring.raffle import winners_by_the_draw


def differences() -> Iterator[str]:
    if share := _misplaced_shares().first():
        yield _("%(round)s counts for a night that its table is not in.") % {
            "round": share.round_id
        }
    for night in Night.objects.order_by("pk"):
        for difference in (*_in_the_books(night), *_in_the_raffle(night)):
            yield f"{night.slug}: {difference}"


def _misplaced_shares() -> QuerySet[Share]:
    its_night = "round__table__night"
    only_one = Q(night=None) ^ Q((its_night, None))
    return Share.objects.filter(only_one | Q(night__lt=F(its_night)) | Q(night__gt=F(its_night)))


def _in_the_books(night: Night) -> Iterator[str]:
    accounts = Account.objects.filter(name__startswith=in_books_of(night.pk, ""))
    balances = Counter(dict(accounts.values_list("name", "balance")))
    if total := balances.total():
        yield _("Its accounts add up to %(total)s, and not to nothing.") % {
            "total": format_amount(total)
        }
    tables = list(night.tables.all())
    shares = Share.objects.filter(night=night).values_list("player")
    played = {pk: sums for pk, *sums in shares.annotate(Sum("staked"), Sum("net"))}
    top_ups = TopUp.objects.filter(ticket__night=night, undone_at=None).values_list("ticket")
    topped_up = Counter(dict(top_ups.annotate(Sum("chips"))))
    given, in_play = _given_by_the_ledger(night), _in_play(night)
    for ticket in Ticket.objects.filter(night=night).arrived().select_related("guest"):
        guest = ticket.guest
        assert guest
        chips, (staked, net) = (
            chips_of(guest.player_id, night.pk),
            played.get(guest.player_id, (0, 0)),
        )
        own = {chips, *(table.funding.player(guest.player_id) for table in tables)}
        held = sum(balances[name] + in_play[name] for name in own)
        for name, stored, due in (
            ("given", guest.given, given[chips]),
            ("given", guest.given, ticket.starting_chips + topped_up[ticket.pk]),
            ("staked", guest.staked, staked),
            ("net", guest.net, net),
            ("chips", guest.given + guest.net, held),
        ):
            if stored != due:
                yield _(
                    "Ticket %(ticket)s has %(name)s of %(stored)s, but it works out as %(due)s."
                ) % {
                    "ticket": ticket.pk,
                    "name": name,
                    "stored": format_amount(stored),
                    "due": format_amount(due),
                }


def _given_by_the_ledger(night: Night) -> Counter[str]:
    owner = in_books_of(night.pk, OWNER)
    return net_changes(Transfer.objects.filter(Q(source=owner) | Q(target=owner)))


def _in_play(night: Night) -> Counter[str]:
    """What each account has at stake."""
    running = Round.objects.unfinished().filter(table__night=night).values("pk")
    moved = net_changes(Transfer.objects.filter(round__in=running))
    in_play = Counter({account: -change for account, change in moved.items()})
    for each in StandingStake.objects.filter(round__in=running).select_related("round__table"):
        in_play[each.round.table.funding.player(each.player_id)] += each.stake
    return in_play


def _in_the_raffle(night: Night) -> Iterator[str]:
    if raffle := Raffle.objects.filter(night=night).first():
        if commitment_to(bytes.fromhex(raffle.secret)) != raffle.commitment:
            yield _("Its secret does not match its commitment.")
        if raffle.is_drawn and raffle.winners != winners_by_the_draw(raffle):
            yield _("Its raffle's winners are not those that the draw gives.")
