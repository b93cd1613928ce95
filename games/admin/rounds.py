"""Disputes: find any round, and see it step by step."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.backoffice.base import StaffAdmin
from accounts.backoffice.search import players_called, read_id
from accounts.backoffice.tasks import TaskCall, task
from accounts.models import Player
from cashier.templatetags.amounts import amount
from games import log
from games.models import Move, Round, StandingStake
from games.story import players_in, result_of, story_of
from games.tables import lock_tables
from games.voiding import void_round


def _played_by(players: QuerySet[Player]) -> Q:
    moved = Move.objects.filter(player__in=players).values("round")
    stood = StandingStake.objects.filter(player__in=players).values("round")
    return Q(pk__in=moved.union(stood))


class PlayedBy(admin.SimpleListFilter):
    """Chosen from a player's page, since there are too many to list."""

    title = _("player")
    parameter_name = "played_by"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(player.pk), player.nickname) for player in self._chosen()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(_played_by(self._chosen())) if self.value() else queryset

    def _chosen(self) -> QuerySet[Player]:
        return Player.objects.filter(pk=read_id(self.value()) or 0)


@admin.register(Round)
class RoundAdmin(StaffAdmin):
    list_display = ["id", "table", "number", "finished_at", "result", "stakes", "payouts"]
    list_filter = [PlayedBy, "table", "day"]
    list_select_related = ["table"]
    ordering = ["-opened_at"]
    sortable_by = ()
    search_fields = ["id"]
    search_help_text = _("By a player's nickname, a round's number, or its id.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("secret", "record")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        players = players_called(term)
        by_number = Q(number=number) if (number := read_id(term)) else Q()
        return queryset.filter(Q(pk=term.lower()) | by_number | _played_by(players)), False

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method != "GET" or not self.has_view_permission(request):
            raise PermissionDenied
        row, chosen = (
            get_object_or_404(Round, pk=unquote(object_id)),
            read_id(request.GET.get("player")),
        )
        return self.page(
            request,
            "admin/games/round.html",
            title=gettext("Round %(id)s") % {"id": row.id},
            round=row,
            buttons=self.buttons_for(request, row),
            players=players_in(row).order_by("nickname_key"),
            chosen=chosen,
            story=story_of(row, chosen),
        )

    @admin.display(description=_("result"))
    def result(self, row: Round) -> str:
        return result_of(row)

    @admin.display(description=_("staked"))
    def stakes(self, row: Round) -> str | None:
        return amount(row.staked) if row.finished_at else None

    @admin.display(description=_("paid"))
    def payouts(self, row: Round) -> str | None:
        return amount(row.returned) if row.finished_at else None

    @task(
        _("Void the round"),
        "games.void_round",
        _(
            "Its stakes go back, and the players are shown your reason. Bets that stood from an "
            "earlier round stand on, unless the table is halted. A round that has been drawn or "
            "dealt stands, unless it cannot go on."
        ),
        applies_to=lambda row: not row.finished_at,
    )
    def void(self, call: TaskCall) -> None:
        voided = ngettext_lazy(
            "Voided %(count)s round, and gave back its stakes: %(names)s.",
            "Voided %(count)s rounds, and gave back their stakes: %(names)s.",
            "count",
        )
        stood_on = ngettext_lazy(
            "Voided %(count)s round. New bets went back, and earlier ones stand on: %(names)s.",
            "Voided %(count)s rounds. New bets went back, and earlier ones stand on: %(names)s.",
            "count",
        )
        lock_tables()
        for row in call.rows:
            with call.report.trying():
                void_round(row, call.attribution)
                row.refresh_from_db(fields=["number"])
                call.report.done(row, stood_on if log.left_standing(row) else voided)
