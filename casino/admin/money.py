"""The cashier's desk: purses, the bank, machines' takings, the rate, and the ledger itself."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db.models import CharField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Cast, Coalesce, Concat
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.http import urlencode
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.backoffice.base import StaffAdmin
from accounts.backoffice.search import players_called
from accounts.backoffice.stale import Fact
from accounts.backoffice.tasks import Takes, TaskCall, TaskForm, task
from accounts.models import Player
from cashier.commission import rate_on
from cashier.days import open_day
from cashier.fields import AmountInput
from cashier.forms import fresh_key
from cashier.ledger import accounts_of, credits_of
from cashier.models import Account, Purse, Transfer, chips_of, table_of_credit
from cashier.templatetags.amounts import amount
from casino.actions import adjusting
from games.balance import balance_of
from games.collecting import entry_name
from games.models import NightGuest, Table


class MoveForm(TaskForm):
    direction = forms.TypedChoiceField(
        label=_("Direction"),
        choices=[(1, _("Add")), (-1, _("Take away"))],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    amount = AmountInput(label=_("Amount"))
    key = forms.SlugField(max_length=64, initial=fresh_key, widget=forms.HiddenInput)


class TakingsForm(MoveForm):
    machine = forms.ModelChoiceField(Table.objects.of_the_house().machines(), label=_("Machine"))
    field_order = ["machine"]


class RateForm(TaskForm):
    rate = AmountInput(label=_("Rate in percent"), allow_zero=True)


def _adjustment(call: TaskCall) -> adjusting.Adjustment:
    change = call.given["direction"] * call.given["amount"]
    return adjusting.Adjustment(change, call.given["key"], call.attribution)


def _moved(call: TaskCall, place: object, held: int) -> str:
    if call.given["direction"] > 0:
        words = gettext("%(place)s: added %(amount)s, which makes %(held)s.")
    else:
        words = gettext("%(place)s: took away %(amount)s, which leaves %(held)s.")
    return words % {"place": place, "amount": amount(call.given["amount"]), "held": amount(held)}


def _todays_rate(_rows: list[Any]) -> dict[str, Fact]:
    today = rate_on(open_day())
    return {
        "day": Fact.of(gettext("Business day"), today.day, date_format(today.day)),
        "rate": Fact.of(gettext("Rate"), today.rate, f"{amount(today.rate)}%"),
    }


def _balance_of(prefix: str) -> Coalesce:
    name = Concat(Value(f"{prefix}:"), Cast(OuterRef("pk"), CharField()))
    balance = Account.objects.filter(name=name).values("balance")
    return Coalesce(Subquery(balance), 0, output_field=Account._meta.get_field("balance"))


def _accounts_in_all_books(player: Player) -> list[str]:
    names = accounts_of(player.pk)
    for night_id in NightGuest.objects.filter(player=player).values_list("night", flat=True):
        credit = credits_of(player.pk, night_id).values()
        names += [chips_of(player.pk, night_id), *(account.name for account in credit)]
    return names


def _table_fed_or_emptied(transfer: Transfer) -> int | None:
    match transfer.kind:
        case Transfer.Kind.INSERT:
            return table_of_credit(transfer.target_id)
        case Transfer.Kind.COLLECT:
            return table_of_credit(transfer.source_id)
    return None


@admin.register(Purse)
class PurseAdmin(StaffAdmin):
    list_display = ["nickname", "presence", "purse", "chips"]
    list_filter = ["presence"]
    fields = ["presence", "purse", "chips"]
    search_fields = ["nickname_search"]
    search_help_text = _("By nickname.")
    ordering = ["nickname_key"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        purses = Purse.objects.of_the_house()
        return purses.annotate(in_purse=_balance_of("purse"), in_chips=_balance_of("chips"))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*self.fields, "stacks"] if obj and balance_of(obj.pk).stacks else self.fields

    def buttons_for(self, request: HttpRequest, row: Any) -> list[tuple[Any, str]]:
        ledger = reverse("admin:cashier_transfer_changelist")
        lines = (_("Their lines in the ledger"), f"{ledger}?{urlencode({'q': row.nickname})}")
        return [*super().buttons_for(request, row), lines]

    @admin.display(description=_("purse"), ordering="in_purse")
    def purse(self, player: Any) -> str:
        return amount(player.in_purse)

    @admin.display(description=_("chips"), ordering="in_chips")
    def chips(self, player: Any) -> str:
        return amount(player.in_chips)

    @admin.display(description=_("stacks"))
    def stacks(self, player: Any) -> str:
        held = balance_of(player.pk).stacks
        return "; ".join(f"{table.title}: {amount(chips)}" for table, chips in held)

    @task(
        _("Add to or take from the purse"),
        "cashier.adjust_purses",
        _("Each purse changes by the amount, or none does. The player can read the reason."),
        form=MoveForm,
    )
    def adjust(self, call: TaskCall) -> None:
        added = ngettext_lazy(
            "Added %(amount)s to %(count)s purse: %(names)s.",
            "Added %(amount)s to each of %(count)s purses: %(names)s.",
            "count",
        )
        taken = ngettext_lazy(
            "Took %(amount)s from %(count)s purse: %(names)s.",
            "Took %(amount)s from each of %(count)s purses: %(names)s.",
            "count",
        )
        adjusting.adjust_purses(call.rows, _adjustment(call))
        for player in call.rows:
            words = added if call.given["direction"] > 0 else taken
            call.report.done(player, words, amount=amount(call.given["amount"]))

    @task(
        _("Post a correction"),
        "cashier.post_correction",
        _(
            "Adds to the player's chips from the bank, or takes from them for the bank, as a new "
            "entry on the open day. The player can read the reason."
        ),
        form=MoveForm,
        takes=Takes.ONE,
    )
    def correct(self, call: TaskCall) -> str:
        held = adjusting.post_correction(call.rows[0], _adjustment(call))
        return _moved(call, gettext("The chips of %(name)s") % {"name": call.rows[0]}, held)


@admin.register(Transfer)
class TransferAdmin(StaffAdmin):
    list_display = ["at", "day", "entry", "origin", "destination", "sum", "round", "reason"]
    list_display_links = None
    list_filter = ["kind", "day"]
    sortable_by = ()
    search_fields = ["round"]
    search_help_text = _("By a whole nickname, a round's id, or an account such as bank.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        theirs = [
            name for player in players_called(term) for name in _accounts_in_all_books(player)
        ]
        accounts = theirs or [term]
        return queryset.filter(
            Q(source__in=accounts) | Q(target__in=accounts) | Q(round=term)
        ), False

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listed = super().get_changelist_instance(request)
        table_ids = {transfer: _table_fed_or_emptied(transfer) for transfer in listed.result_list}
        cash_tables = Table.objects.cash().in_bulk({*filter(None, table_ids.values())})
        for transfer, table_id in table_ids.items():
            transfer.cash_table = cash_tables.get(table_id)
        return listed

    @admin.display(description=_("kind"))
    def entry(self, transfer: Any) -> str:
        return entry_name(transfer, transfer.cash_table)

    @admin.display(description=_("from"))
    def origin(self, transfer: Transfer) -> str:
        return transfer.source_id

    @admin.display(description=_("to"))
    def destination(self, transfer: Transfer) -> str:
        return transfer.target_id

    @admin.display(description=_("amount"))
    def sum(self, transfer: Transfer) -> str:
        return amount(transfer.amount)

    @task(
        _("Move the bank's capital"),
        "cashier.adjust_house",
        _("The owner puts money into the bank, or takes out what the rounds in play do not need."),
        form=MoveForm,
        takes=Takes.NONE,
    )
    def capital(self, call: TaskCall) -> str:
        held = adjusting.adjust_capital(_adjustment(call))
        return _moved(call, gettext("The bank's capital"), held)

    @task(
        _("Move a machine's takings"),
        "cashier.adjust_house",
        _("The owner puts money into a machine, or takes it out."),
        form=TakingsForm,
        takes=Takes.NONE,
    )
    def takings(self, call: TaskCall) -> str:
        held = adjusting.adjust_takings(machine := call.given["machine"], _adjustment(call))
        return _moved(call, gettext("The takings of %(name)s") % {"name": machine}, held)

    @task(
        _("Override today's rate"),
        "cashier.override_rate",
        _("It applies to the rest of this business day. Earlier purchases keep their rate."),
        form=RateForm,
        takes=Takes.NONE,
        relies_on=_todays_rate,
    )
    def rate(self, call: TaskCall) -> str | None:
        rate = {"rate": amount(call.given["rate"])}
        if adjusting.override_rate(call.given["rate"], call.attribution):
            return gettext("Today's rate is now %(rate)s%%.") % rate
        messages.warning(call.request, gettext("Today's rate was already %(rate)s%%.") % rate)
        return None
