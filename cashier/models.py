from datetime import date, datetime, time
from functools import lru_cache

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from cashier.fields import Hundredths
from core.refusals import Refusal, gettext_noop
from core.singleton import Singleton
from core.triggers import ALWAYS

OWNER = "owner"
BANK = "bank"
# A night has books of its own, with its own owner and bank. All their names begin so.
NIGHT = "night:"


def in_books_of(night_id: int | None, account: str) -> str:
    """The account's name in that night's books or, given None, in the house's."""
    return account if night_id is None else f"{NIGHT}{night_id}:{account}"


@lru_cache(maxsize=16_384)  # every transfer asks twice
def night_of_account(account: str) -> int | None:
    return int(account.split(":")[1]) if account.startswith(NIGHT) else None


def purse_of(player_id: int) -> str:
    return f"purse:{player_id}"


def chips_of(player_id: int, night_id: int | None = None) -> str:
    return in_books_of(night_id, f"chips:{player_id}")


def credit_of(player_id: int, table_id: int | str, night_id: int | None = None) -> str:
    return in_books_of(night_id, f"credit:{player_id}:{table_id}")


def table_of_credit(account: str) -> int:
    return int(account.rpartition(":")[2])


def takings_of(table_id: int | str) -> str:
    return f"takings:{table_id}"


def is_the_houses(account: str) -> bool:
    """Only what these accounts win and lose is the house's earnings."""
    return account == BANK or account.startswith(takings_of(""))


def stakes_at(table_id: int) -> str:
    """The escrow that holds a table's stakes until their round is over."""
    return f"stakes:{table_id}"


class CashierPolicy(Singleton):
    starting_purse = Hundredths(_("starting purse"), default=1_000_00)
    # In ten-thousandths: 250 makes the rate 0.025 times the price.
    brent_factor = models.PositiveIntegerField(_("Brent factor"), default=250)
    min_rate = Hundredths(_("lowest rate"), default=50)
    max_rate = Hundredths(_("highest rate"), default=5_00)
    default_rate = Hundredths(_("rate without a price"), default=2_00)
    purchase_limit = Hundredths(
        _("daily limit on purchases"), default=0, help_text=_("For each player. 0 is no limit.")
    )
    loss_limit = Hundredths(
        _("daily limit on losses"), default=0, help_text=_("For each player. 0 is no limit.")
    )
    day_starts = models.TimeField(_("the business day starts"), default=time(6))

    class Meta:
        verbose_name = verbose_name_plural = _("cashier settings")

    def check_rates(self) -> None:
        if self.min_rate > self.max_rate:
            raise Refusal("invalid_message", gettext_noop("min_rate is more than max_rate."))
        if max(self.max_rate, self.default_rate) >= 100_00:
            raise Refusal("invalid_message", gettext_noop("A rate must be below 100%%."))


class Account(models.Model):
    """A place where money is. Only `cashier.ledger` writes it."""

    name = models.CharField(primary_key=True, max_length=40)
    balance = Hundredths(default=0)
    version = models.BigIntegerField(default=0)  # the number of its transfers
    # A player's play on one business day, kept here so that no bet has to add up the ledger.
    play_day = models.DateField(null=True)
    staked = Hundredths(default=0)
    paid = Hundredths(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="only_an_owner_goes_below_zero",
                condition=Q(balance__gte=0) | Q(name__endswith=OWNER),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def lost_on(self, day: date) -> int:
        """Stakes less what was paid. A stake still in play counts as lost, since it may be."""
        return self.staked - self.paid if self.play_day == day else 0

    def count_play(self, day: date, *, staked: int = 0, paid: int = 0) -> None:
        if self.play_day != day:
            self.play_day, self.staked, self.paid = day, 0, 0
        # Taking back one of yesterday's stakes is no gain today.
        self.staked, self.paid = max(0, self.staked + staked), self.paid + paid


class Transfer(models.Model):
    """One movement of money, from one account to another, so the books balance by construction."""

    class Kind(models.TextChoices):
        CAPITAL = "capital", _("The bank's starting capital")
        STARTING_PURSE = "starting_purse", _("Starting purse")
        TAKINGS = "takings", _("A machine's starting takings")
        ADJUSTMENT = "adjustment", _("Put in or taken out by staff")  # to or from the owner
        CORRECTION = "correction", _("Correction")  # between the bank and a player's chips
        PURCHASE = "purchase", _("Chips bought")
        COMMISSION = "commission", _("Commission")
        CASH_OUT = "cash_out", _("Cashed out")
        INSERT = "insert", _("Put into a machine")
        COLLECT = "collect", _("Collected from a machine")
        STAKE = "stake", _("Stake")
        REFUND = "refund", _("Stake returned")
        PAYOUT = "payout", _("Paid")
        HOUSE_WIN = "house_win", _("Won by the house")
        HOUSE_LOSS = "house_loss", _("Lost by the house")
        NIGHT_BANK = "night_bank", _("A night's bank")  # and its machines' takings
        STARTING_CHIPS = "starting_chips", _("Starting chips")
        TOP_UP = "top_up", _("Top-up")
        TOP_UP_UNDONE = "top_up_undone", _("Top-up undone")

    key = models.CharField(max_length=200, unique=True)
    kind = models.CharField(_("kind"), max_length=20, choices=Kind)
    source = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    target = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    amount = Hundredths()
    # What each account held afterwards, so that a statement need not add up all before it.
    source_balance = Hundredths()
    target_balance = Hundredths()
    at = models.DateTimeField(_("time"))
    day = models.DateField(_("business day"))
    round = models.CharField(_("round"), max_length=80, blank=True, db_index=True)
    rate = models.PositiveSmallIntegerField(null=True)  # of a purchase, in hundredths of 1%
    reason = models.TextField(_("reason"), blank=True)  # of what staff did

    immutable_when = ALWAYS

    class Meta:
        verbose_name = _("transfer")
        verbose_name_plural = _("ledger")
        permissions = [
            ("adjust_purses", _("Can add to and take from purses")),
            ("adjust_house", _("Can move the bank's capital and machines' takings")),
            ("post_correction", _("Can post a correction")),
            ("override_rate", _("Can override the day's rate")),
        ]
        indexes = [
            models.Index(name="transfers_by_day", fields=["day", "kind", "amount"]),
            models.Index(name="transfers_by_source", fields=["source", "id"]),
            models.Index(name="transfers_by_target", fields=["target", "id"]),
        ]
        constraints = [
            models.CheckConstraint(name="transfer_is_positive", condition=Q(amount__gt=0)),
            models.CheckConstraint(
                name="transfer_goes_elsewhere", condition=~Q(source=F("target"))
            ),
        ]

    def __str__(self) -> str:
        return self.key


class BrentPrice(models.Model):
    date = models.DateField(_("date"), unique=True)
    price = Hundredths(_("price"), help_text=_("Dollars a barrel, such as 80.00."))

    class Meta:
        verbose_name = _("Brent price")
        verbose_name_plural = _("Brent prices")
        ordering = ["-date"]

    def __str__(self) -> str:
        return self.date.isoformat()


class BrentFetch(models.Model):
    """A day's one try at the price feed. Whichever process adds the row makes the request."""

    day = models.DateField()
    source = models.CharField(max_length=64)  # a hash, since the address may hold a key
    failure = models.TextField(blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_fetch_a_day", fields=["day", "source"])]

    def __str__(self) -> str:
        return self.day.isoformat()


class DayRate(models.Model):
    """A business day's rate, frozen by its first purchase or its close, and the price behind it."""

    day = models.DateField(primary_key=True)
    rate = Hundredths()
    price = models.BigIntegerField(null=True)
    price_date = models.DateField(null=True)
    is_overridden = models.BooleanField(default=False)  # by staff, for later purchases

    def __str__(self) -> str:
        return self.day.isoformat()


class ClosedDay(models.Model):
    """The house's record of a business day. An imported one is history and moved no chips."""

    date = models.DateField(_("date"), primary_key=True)
    commissions = Hundredths(_("commissions"))
    bets = Hundredths(_("earnings from bets"))
    closed_at = models.DateTimeField(_("closed"))
    is_imported = models.BooleanField(_("imported"), default=False)

    immutable_when = ALWAYS

    class Meta:
        verbose_name = _("closed day")
        verbose_name_plural = _("closed days")
        permissions = [("close_day", _("Can close the day early"))]

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def total(self) -> int:
        return self.commissions + self.bets


class DaySheet(models.Model):
    """The rest of a day that was closed here: its hours, its visitors and where the money was."""

    day = models.OneToOneField(ClosedDay, models.PROTECT, primary_key=True, related_name="sheet")
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    visitors = models.PositiveIntegerField()
    purses = Hundredths()
    chips = Hundredths()
    credits = Hundredths()
    at_stake = Hundredths()
    capital = Hundredths()
    takings = Hundredths()
    owner = Hundredths()

    immutable_when = ALWAYS

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.day_id.isoformat()


class HourTally(models.Model):
    """What the house earned in one hour of a business day. The ledger keeps it as it saves."""

    day = models.DateField()
    starts_at = models.DateTimeField()
    clock_hour = models.PositiveSmallIntegerField()  # 0 to 23, to add up many days by
    commissions = Hundredths()
    bets = Hundredths()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="hour_of_day", fields=["day", "starts_at"])]

    def __str__(self) -> str:
        return self.starts_at.isoformat()


class Purse(Player):
    """A player as the cashier knows them: by nickname, without their personal data."""

    class Meta:
        proxy = True
        verbose_name = _("purse")
        verbose_name_plural = _("purses")


class Limit(models.Model):
    """A daily limit that a player has set themselves. A null amount is no limit."""

    class Kind(models.TextChoices):
        PURCHASES = "purchases"
        LOSSES = "losses"

    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.BigIntegerField(null=True)
    loosens_to = models.BigIntegerField(null=True)
    loosens_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_limit_each", fields=["player", "kind"])]

    def __str__(self) -> str:
        return f"{self.kind} of {self.player_id}"

    @property
    def wanted(self) -> int | None:
        return self.loosens_to if self.loosens_at else self.amount

    def is_loosening(self, now: datetime) -> bool:
        return self.loosens_at is not None and now < self.loosens_at

    def at(self, now: datetime) -> int | None:
        return self.amount if self.is_loosening(now) else self.wanted
