from typing import cast

from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import house_player_required
from accounts.models import Player
from cashier import counter
from cashier.commission import rate_on
from cashier.days import open_day
from cashier.forms import CounterForm, PurchaseForm
from cashier.ledger import wallet_of
from cashier.statement import statement_of
from cashier.templatetags.amounts import amount
from core.money import format_amount
from core.refusals import Refusal
from core.translation import in_words


@require_safe
@never_cache  # a page from the back button would hold a spent key
@house_player_required
def cashier(request: HttpRequest, player: Player) -> HttpResponse:
    return render(request, "cashier/cashier.html")


@require_POST
@house_player_required
def buy(request: HttpRequest, player: Player) -> HttpResponse:
    form = PurchaseForm(request.POST)
    if not form.is_valid():
        return _refuse(request, player, "buy", form.first_error())
    given = form.cleaned_data
    try:
        counter.buy_chips(player, given["amount"], given["key"], given["rate"])
    except Refusal as refusal:
        return _refuse(request, player, "buy", in_words(refusal))
    made = counter.purchase_made(player, given["key"])
    if made.money == given["amount"]:
        words = _("You bought %(chips)s in chips.")
    else:
        words = _("This form had already bought %(chips)s in chips, so nothing more was bought.")
    return _confirm(request, player, words % {"chips": amount(made.chips)})


@require_POST
@house_player_required
def cash_out(request: HttpRequest, player: Player) -> HttpResponse:
    form = CounterForm(request.POST)
    if not form.is_valid():
        return _refuse(request, player, "cash_out", form.first_error())
    given = form.cleaned_data
    try:
        counter.cash_out(player, given["amount"], given["key"])
    except Refusal as refusal:
        return _refuse(request, player, "cash_out", in_words(refusal))
    if (paid := counter.cash_out_made(player, given["key"])) == given["amount"]:
        words = _("%(paid)s went into your purse.")
    else:
        words = _("This form had already cashed out %(paid)s, so nothing more was cashed out.")
    return _confirm(request, player, words % {"paid": amount(paid)})


@require_safe
@never_cache
@house_player_required
def statement(request: HttpRequest, player: Player) -> HttpResponse:
    before = page_before(request)
    page = statement_of(player.pk, before)
    return render(request, "cashier/statement.html", {"page": page, "is_first": not before})


def page_before(request: HttpRequest) -> int | None:
    """The id after which a page of a list goes on. Anything but an id asks for the first page."""
    before = request.GET.get("before", "")
    return int(before) if before.isdecimal() and len(before) < 19 else None


def _confirm(request: HttpRequest, player: Player, message: str) -> HttpResponse:
    if _wants_json(request):
        return _as_json(player, message, status=200)
    if not _is_waiting(request, message):
        messages.success(request, message)
    return redirect("lobby" if request.POST.get("then") == "lobby" else "cashier")


def _is_waiting(request: HttpRequest, message: str) -> bool:
    """After a double tap it may be, and said twice it would read as done twice."""
    unread = cast(BaseStorage, messages.get_messages(request))
    is_waiting = any(each.message == message for each in unread)
    unread.used = False
    return is_waiting


def _refuse(request: HttpRequest, player: Player, form_name: str, message: str) -> HttpResponse:
    if _wants_json(request):
        return _as_json(player, message, status=400)
    refused = {"message": message, "typed": request.POST.get("amount", "")[:40]}
    return render(request, "cashier/cashier.html", {"refused": {form_name: refused}})


def _wants_json(request: HttpRequest) -> bool:
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def _as_json(player: Player, message: str, status: int) -> HttpResponse:
    figures = {**wallet_of(player.pk)._asdict(), "rate": rate_on(open_day()).rate}
    written = {name: format_amount(figure) for name, figure in figures.items()}
    return JsonResponse({"message": message, **written}, status=status)
