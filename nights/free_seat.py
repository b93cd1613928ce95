"""The lobby's one button to a free seat."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import player_required
from accounts.models import Player
from games.access import may_use
from games.views import table_or_404
from nights import overflow


@require_safe
@never_cache
@player_required
def free_seat(request: HttpRequest, player: Player, slug: str) -> HttpResponse:
    table = table_or_404(slug)
    return redirect(overflow.table_for(player, table) if may_use(player, table) else table)
