"""The pages of a night's results. Only the report has any name but a nickname."""

from operator import attrgetter

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_list_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.access import player_of
from core.crowd import Shared
from core.downloads import streamed
from core.json_text import as_json
from games.history.bets import bets_csv
from games.models import Share
from nights.access import for_the_host
from nights.models import Night, Ticket
from nights.results.board import LINES_ON_A_PAGE, board_of
from nights.results.keepsake import keepsake_of
from nights.results.report import report_on
from nights.scoring.raffle import entrants, pledge_of, raffle_of, record_of
from nights.scoring.seasons import season_of
from nights.scoring.standings import standings_of

ENTRIES_ON_A_PAGE = 500

# At the night's end every phone asks for it, and it lists every guest.
_written_pledge = Shared(
    lambda raffle: as_json(pledge_of(raffle)), key=attrgetter("pk", "night.stage", "is_drawn")
)


@require_safe
@never_cache
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    board = board_of(_night(slug))
    page, player_id = board.page(request.GET.get("page")), _player_id(request)
    context = {
        "night": board.night,
        "part": page.number,
        "seen": board.seen_by(player_id, page.number),
        "is_guest": board.standings.of(player_id) is not None,
    }
    return render(request, "nights/results/night.html", context)


@require_safe
@never_cache
def my_night(request: HttpRequest, slug: str) -> HttpResponse:
    board, player_id = board_of(_night(slug)), _player_id(request)
    if player_id and not board.standings.of(player_id):  # they may have come a moment ago
        board = board_of.afresh(board.night)
    if not (placing := board.standings.of(player_id)):
        return redirect(board.night)
    context = {
        "night": board.night,
        "seen": board.seen_by(player_id),
        "mine": keepsake_of(board, placing),
    }
    return render(request, "nights/results/my_night.html", context)


@require_safe
@never_cache
def my_bets(request: HttpRequest, slug: str) -> HttpResponseBase:
    """For after the night too, when a regular's history is the house's again."""
    night = _night(slug)
    if not (guest := standings_of(night).of(_player_id(request))):
        return redirect(night)
    shares = Share.objects.filter(player=guest.player_id, night=night)
    lines = bets_csv(shares, {guest.player_id: guest.nickname})
    return streamed(request, lines, f"my-bets-{slug}.csv")


@require_safe
@never_cache
def raffle(request: HttpRequest, slug: str) -> HttpResponse:
    board, player_id = board_of(_night(slug)), _player_id(request)
    if not board.raffle:
        return redirect(board.night)
    entries = Paginator(entrants(board.night) if board.night.is_over else [], ENTRIES_ON_A_PAGE)
    context = {
        "night": board.night,
        "seen": board.seen_by(player_id),
        "commitment": board.raffle.commitment,
        "page": entries.get_page(request.GET.get("page")),
        "tickets": sum(each.tickets for each in entries.object_list),
        "record": record_of(board.raffle),
    }
    return render(request, "nights/results/raffle.html", context)


@require_safe
@never_cache
@gzip_page
def raffle_record(request: HttpRequest, slug: str) -> HttpResponse:
    drawn = raffle_of(_night(slug))
    if not (record := drawn and record_of(drawn)):
        raise Http404
    return JsonResponse(record)


@require_safe
@never_cache
@gzip_page
def raffle_pledge(request: HttpRequest, slug: str) -> HttpResponse:
    if not (opened := raffle_of(_night(slug))):
        raise Http404
    return HttpResponse(_written_pledge(opened), "application/json")


@require_safe
@for_the_host
def report(request: HttpRequest, night: Night) -> HttpResponse:
    context = {"night": night, "report": report_on(night)}
    return render(request, "nights/results/report.html", context)


@require_safe
@never_cache
def season(request: HttpRequest, slug: str) -> HttpResponse:
    nights = get_list_or_404(Night, season=slug)
    table = season_of(nights)
    own_tickets = Ticket.objects.filter(night__season=slug, guest__player=_player_id(request) or 0)
    context = {
        "slug": slug,
        "name": nights[0].season_name,
        "season": table,
        "page": Paginator(table.lines, LINES_ON_A_PAGE).get_page(request.GET.get("page")),
        "own": table.of(own_tickets.values_list("person", flat=True).last()),
    }
    return render(request, "nights/results/season.html", context)


def _player_id(request: HttpRequest) -> int | None:
    return player.pk if (player := player_of(request)) else None


def _night(slug: str) -> Night:
    if not (night := Night.with_slug(slug)):
        raise Http404
    return night
