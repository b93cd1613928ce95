from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from cashier.commission import rate_for_price
from cashier.days import open_day
from cashier.models import BrentPrice, CashierPolicy, DayRate
from cashier.templatetags.amounts import amount


@admin.register(BrentPrice)
class BrentPriceAdmin(admin.ModelAdmin[BrentPrice]):
    list_display = ["date", "dollars"]
    date_hierarchy = "date"

    @admin.display(description=_("dollars a barrel"), ordering="price")
    def dollars(self, brent: BrentPrice) -> str:
        return amount(brent.price)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"date": open_day()}

    def save_model(self, request: HttpRequest, obj: BrentPrice, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        rate = rate_for_price(obj.price, CashierPolicy.current())
        messages.info(request, _("This price gives a rate of %(rate)s%%.") % {"rate": amount(rate)})
        if (frozen := DayRate.objects.filter(day=open_day()).first()) and frozen.rate != rate:
            stays = _("Chips have been sold today, so today's rate stays at %(rate)s%%.")
            messages.warning(request, stays % {"rate": amount(frozen.rate)})
