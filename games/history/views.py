from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import player_required
from accounts.models import Player
from cashier.views import page_before
from games.access import night_of
from games.history.chart import chart_of
from games.history.fortune import fortune_of
from games.history.rounds import rounds_of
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
