from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import player_required
from accounts.models import Player
from cashier.views import page_before
from core.downloads import streamed
from games.access import night_of
from games.history.bets import bets_csv
from games.history.chart import chart_of
from games.history.fortune import fortune_of
from games.history.hands import as_phh, as_phhs, hands_of
from games.history.rounds import rounds_of
from games.holdem.game import Holdem
from games.models import Round, Share
from games.views import described


@require_safe
@never_cache
@player_required
def history(request: HttpRequest, player: Player) -> HttpResponse:
    now, before = timezone.now(), page_before(request)
    night_id = night_of(player)
    page = rounds_of(player.pk, now, before, night_id)
    tables = {share.round.table: share.round.settings for share in page.shares}
    about = {table: described(table, settings) for table, settings in tables.items()}
    context = {
        "lines": [(share, about[share.round.table]) for share in page.shares],
        "games": sorted({table.game for table in tables}),
        "older": page.older,
        "is_first": not before,
    }
    if not (before or night_id):  # a night's chart is on the guest's own page of it
        fortune = fortune_of(player, now)
        context |= {"fortune": fortune, "chart": chart_of(fortune)}
    return render(request, "games/history.html", context)


@require_safe
@never_cache
@player_required
def bets(request: HttpRequest, player: Player) -> StreamingHttpResponse:
    shares = Share.objects.filter(player=player, night=night_of(player))
    return streamed(request, bets_csv(shares), "my-bets.csv")


@require_safe
@never_cache
@player_required
def hands(request: HttpRequest, player: Player) -> HttpResponse:
    page = hands_of(player.pk, timezone.now(), page_before(request), night_of(player))
    text = as_phhs(page.rounds, player.pk)
    if page.older:
        older = request.build_absolute_uri(f"?before={page.older}")
        text = f"# {_('Your earlier hands:')} {older}\n\n{text}"
    if not page.rounds:
        return _download(f"# {_('You have no hands to download.')}\n", "hands.phhs")
    return _download(text, f"hands-to-{page.rounds[-1].id}.phhs")


@require_safe
@never_cache
@player_required
def hand(request: HttpRequest, player: Player, round_id: str) -> HttpResponse:
    """Like the round's page and its record, it does not wait for the cards to be shown."""
    played = Round.objects.filter(table__game=Holdem.name, shares__player=player)
    row = get_object_or_404(played.select_related("table"), pk=round_id)
    return _download(as_phh(row, player.pk), f"{row.id}.phh")


def _download(text: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    headers = {"Content-Disposition": disposition}
    return HttpResponse(text, content_type="application/toml; charset=utf-8", headers=headers)
