import json
from functools import lru_cache

from django.contrib import messages
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from accounts.access import player_of, player_required
from accounts.models import Player, Presence
from games import log
from games.access import may_use, night_of
from games.balance import Credit, balance_of
from games.catalog import GAMES
from games.collecting import credit_collected, stacks_collected
from games.discretion import discreetly
from games.engine.game import Guest, Json
from games.live.protocol.remarks import LONGEST_LINE
from games.models import Round, Table
from games.tables import collect_credit, leave_cash_table

PLAYERS_LISTED = 100


def described(table: Table, written: Json | None = None) -> Json:
    """What a game's templates get. A running round keeps the settings that it opened with."""
    written = written or (table.round or table).settings
    return {"table": table, **_description(table.game, json.dumps(written))}


@lru_cache(maxsize=256)  # the lobby asks for every table's, for every guest
def _description(game: str, written: str) -> Json:
    settings = GAMES[game].settings.read(json.loads(written))
    return {"settings": settings, **GAMES[game].describe(settings)}


def table_or_404(slug: str) -> Table:
    if not (found := Table.with_slugs([slug])):
        raise Http404
    return found[slug]


@require_safe
@never_cache
@gzip_page
@player_required
def table(request: HttpRequest, player: Player, slug: str) -> HttpResponse:
    table = table_or_404(slug)
    if not may_use(player, table):
        return render(request, "games/not_your_table.html", {"table": table}, status=403)
    if player.presence != Presence.INSIDE:
        return redirect("lobby")  # which says why
    context = described(table) | {"longest_line": LONGEST_LINE}
    return render(request, f"games/{table.game}/table.html", context)


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "games/rules.html", described(get_object_or_404(Table, slug=slug)))


@require_safe
@never_cache  # its player sees more of it than others
def finished_round(request: HttpRequest, round_id: str) -> HttpResponse:
    row = get_object_or_404(Round.objects.select_related("table"), pk=round_id)
    if not row.finished_at:
        context = {"table": row.table, "commitment": row.commitment}
        return render(request, "games/round_in_play.html", context, status=404)
    with discreetly(row.table):
        context = described(row.table, row.settings) | _reviewed(row, player_of(request))
        return render(request, [f"games/{row.table.game}/round.html", "games/round.html"], context)


def _reviewed(row: Round, viewer: Player | None) -> Json:
    state = log.state_of(row.table, row)
    nets, decided, viewer_id = state.nets(), state.decided(), viewer.pk if viewer else None

    def share_of(guest: Guest) -> Json:
        show = state.game.view if guest.id == viewer_id else state.game.disclosed
        own = show(state.state, guest)
        return {
            "nickname": guest.nickname,
            "staked": decided.get(guest, 0),
            "net": nets[guest],
            **own,
        }

    listed = sorted(nets, key=lambda guest: (guest.id != viewer_id, -nets[guest], guest))
    shares = [share_of(guest) for guest in listed[:PLAYERS_LISTED]]
    return {
        "round": row,
        "view": state.game.view(state.state, None) if row.table.is_sealed else None,
        "shares": shares,
        "own_share": shares[0] if listed and listed[0].id == viewer_id else None,
        "unlisted": len(listed[PLAYERS_LISTED:]),
        "stood_on": bool(row.void_reason and log.left_standing(row)),
        "redraw": _script(row.table.game, "redraw.js"),
        "checks": row.table.is_sealed and _script(row.table.game, "check/checks.js"),
    }


def _script(game: str, name: str) -> str | None:
    """A module with which the browser checks the game's rounds, if the game has it."""
    path = f"games/{game}/{name}"
    return path if finders.find(path) else None


@require_safe
def record(request: HttpRequest, round_id: str) -> HttpResponse:
    return JsonResponse(get_object_or_404(Round.objects.finished(), pk=round_id).record)


@require_safe
@never_cache
def ending(request: HttpRequest, round_id: str) -> HttpResponse:
    """A sealed round's last `view` and the viewer's cards, for a table's page that missed them."""
    rounds = Round.objects.finished().select_related("table")
    row = get_object_or_404(rounds, pk=round_id, void_reason="")
    if not row.table.is_sealed:
        raise Http404
    with discreetly(row.table):
        reviewed = _reviewed(row, player_of(request))
    own = reviewed["own_share"] or {}
    return JsonResponse({"view": reviewed["view"], "cards": own.get("cards", [])})


@require_POST
@player_required
def collect(request: HttpRequest, player: Player) -> HttpResponse:
    """Machines' credit or, only if the form names its `table`, a stack."""
    if slug := request.POST.get("table"):
        table = get_object_or_404(Table.objects.cash(), slug=slug)
        night_id, said = table.night_id, _collect_stack(player, table)
    else:
        night_id = None if "house" in request.POST else night_of(player)
        said = _collect_credit(player, night_id)
    if "quietly" not in request.POST:  # a table has no room for a message, and shows the chips
        messages.info(request, said)
    wanted = request.POST.get("next", "")
    is_local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return redirect(wanted if is_local else "lobby" if night_id else "cashier")


def _collect_credit(player: Player, night_id: int | None) -> str:
    before = balance_of(player.pk, night_id)  # as it was shown: a prize may be on its way
    collect_credit([player.pk])
    return credit_collected(before) or _("You have no credit in any machine.")


def _collect_stack(player: Player, table: Table) -> str:
    before = dict(balance_of(player.pk, table.night_id).stacks).get(table, 0)
    leave_cash_table(player.pk, table)
    return " ".join(stacks_collected(player.pk, [Credit(table, before)]))
