"""Read the tables' recent chat, and mute whoever spoils it."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.backoffice.base import StaffAdmin
from accounts.backoffice.tasks import TaskCall, task
from accounts.models import Player
from games import chat
from games.models import ChatLine

ERASED = ngettext_lazy(
    "%(count)s player had already been erased: %(names)s.",
    "%(count)s players had already been erased: %(names)s.",
    "count",
)


def _speaker(row: Player | ChatLine) -> Player:
    return row if isinstance(row, Player) else row.player


def _speakers(call: TaskCall) -> list[Player]:
    return list(dict.fromkeys(map(_speaker, call.rows)))


class MutingTasks:
    """For a list of players, or of what they said."""

    @task(
        _("Mute the player"),
        "games.mute_player",
        _("They can no longer chat or react at any table, and what they said is hidden."),
        applies_to=lambda row: _speaker(row).user.is_active and not _speaker(row).is_muted,
    )
    def mute(self, call: TaskCall) -> None:
        muted = ngettext_lazy(
            "Muted %(count)s player: %(names)s.", "Muted %(count)s players: %(names)s.", "count"
        )
        already = ngettext_lazy(
            "%(count)s player was already muted: %(names)s.",
            "%(count)s players were already muted: %(names)s.",
            "count",
        )
        for player in _speakers(call):
            if not player.user.is_active:
                call.report.skipped(player, ERASED)
            elif player.is_muted:
                call.report.skipped(player, already)
            else:
                chat.mute(player, call.attribution)
                call.report.done(player, muted)

    @task(
        _("Unmute the player"),
        "games.mute_player",
        _("They can chat again. What was hidden stays hidden."),
        applies_to=lambda row: _speaker(row).is_muted,
    )
    def unmute(self, call: TaskCall) -> None:
        unmuted = ngettext_lazy(
            "Unmuted %(count)s player: %(names)s.", "Unmuted %(count)s players: %(names)s.", "count"
        )
        never = ngettext_lazy(
            "%(count)s player was not muted: %(names)s.",
            "%(count)s players were not muted: %(names)s.",
            "count",
        )
        for player in _speakers(call):
            if player.is_muted:
                chat.unmute(player, call.attribution)
                call.report.done(player, unmuted)
            else:
                call.report.skipped(player, never)


@admin.register(ChatLine)
class ChatAdmin(MutingTasks, StaffAdmin):
    list_display = ["at", "table", "player", "said", "is_hidden"]
    fields = ["at", "table", "player", "said", "is_hidden"]
    list_filter = ["table", "is_hidden"]
    list_select_related = ["table", "player"]
    ordering = ["-pk"]
    search_fields = ["player__nickname_search", "text"]
    search_help_text = _("By nickname or words. Chat is kept for an hour.")

    @admin.display(description=_("said"))
    def said(self, line: ChatLine) -> str:
        return line.text or f"({line.reaction})"
