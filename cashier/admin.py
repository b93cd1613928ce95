"""The cashier's settings and prices. Moving money, which spans the apps, is in `casino.admin`."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.backoffice.editing import AddableAdmin, PolicyAdmin, ReasonedForm
from accounts.backoffice.labels import refuse_by_labels
from accounts.backoffice.stale import Fact
from accounts.backoffice.tasks import TaskCall, task
from cashier.commission import rate_for_price
from cashier.days import open_day
from cashier.models import BrentPrice, CashierPolicy, DayRate
from cashier.templatetags.amounts import amount
from core.money import format_amount
from core.refusals import Refusal, gettext_noop


@admin.register(BrentPrice)
class BrentPriceAdmin(AddableAdmin):
    fields = ["date", "price", "why"]
    list_display = ["date", "dollars"]
    date_hierarchy = "date"

    @admin.display(description=_("dollars a barrel"), ordering="price")
    def dollars(self, brent: BrentPrice) -> str:
        return amount(brent.price)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"date": open_day(), "why": gettext("The day's price")}

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        rate = rate_for_price(obj.price, CashierPolicy.current())
        messages.info(request, _("This price gives a rate of %(rate)s%%.") % {"rate": amount(rate)})
        if (frozen := DayRate.objects.filter(day=open_day()).first()) and frozen.rate != rate:
            stays = _("Today's rate is already fixed at %(rate)s%%. Override it to change it.")
            messages.warning(request, stays % {"rate": amount(frozen.rate)})

    @task(
        _("Remove the price"),
        "cashier.delete_brentprice",
        _("Rates that it has already fixed stay as they are."),
        relies_on=lambda prices: {
            str(each.pk): Fact.of(each, f"{each} {each.price}", f"{amount(each.price)} ({each})")
            for each in prices
        },
    )
    def remove(self, call: TaskCall) -> None:
        removed = ngettext_lazy(
            "Removed %(count)s price: %(names)s.", "Removed %(count)s prices: %(names)s.", "count"
        )
        for brent in call.rows:
            before = {"date": brent.date, "price": format_amount(brent.price)}
            call.attribution.record(gettext_noop("Removed a Brent price"), brent, before)
            brent.delete()
            call.report.done(brent, removed)


class FactorInput(forms.DecimalField):
    """Shows and takes 0.025, and gives ten-thousandths."""

    def prepare_value(self, value: Any) -> Any:
        return Decimal(value).scaleb(-4).normalize() if isinstance(value, int) else value

    def clean(self, value: Any) -> Any:
        return int(super().clean(value).scaleb(4))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


class CashierPolicyForm(ReasonedForm):
    brent_factor = FactorInput(
        label=_("Brent factor"),
        help_text=_("The rate, in percent, is the price in dollars times this."),
        min_value=0,
        max_digits=5,
        decimal_places=4,
    )

    def clean(self) -> None:
        if not self.errors:
            rates = {
                name: self.cleaned_data[name] for name in ("min_rate", "max_rate", "default_rate")
            }
            try:
                CashierPolicy(**rates).check_rates()
            except Refusal as refusal:
                refuse_by_labels(self, refusal)


@admin.register(CashierPolicy)
class CashierPolicyAdmin(PolicyAdmin):
    form = CashierPolicyForm
    fields = [
        "starting_purse", "brent_factor", "min_rate", "max_rate", "default_rate", "day_starts",
        "purchase_limit", "loss_limit", "why",
    ]  # fmt: skip
