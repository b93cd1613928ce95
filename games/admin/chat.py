"""Read the tables' recent chat, and mute whoever spoils it."""

from django.contrib import admin
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.backoffice.base import StaffAdmin
from accounts.backoffice.tasks import Call, task
from accounts.models import Player
from games import chat
from games.models import ChatLine


def _speaker(row: Player | ChatLine) -> Player:
    return row if isinstance(row, Player) else row.player


class MutingTasks:
    """For a list of players, or of what they said."""

    @task(
        _("Mute the player"),
        "games.mute_player",
        _("They can no longer chat or react at any table, and what they said is hidden."),
        applies_to=lambda row: _speaker(row).user.is_active and not _speaker(row).is_muted,
    )
    def mute(self, call: Call) -> str:
        for player in set(map(_speaker, call.rows)):
            chat.mute(player, call.warrant)
        return gettext("Muted.")

    @task(
        _("Unmute the player"),
        "games.mute_player",
        _("They can chat again. What was hidden stays hidden."),
        applies_to=lambda row: _speaker(row).is_muted,
    )
    def unmute(self, call: Call) -> str:
        for player in set(map(_speaker, call.rows)):
            chat.unmute(player, call.warrant)
        return gettext("Unmuted.")


@admin.register(ChatLine)
class ChatAdmin(MutingTasks, StaffAdmin):
    list_display = ["at", "table", "player", "said", "is_hidden"]
    fields = ["at", "table", "player", "said", "is_hidden"]
    list_filter = ["table", "is_hidden"]
    list_select_related = ["table", "player"]
    ordering = ["-pk"]
    search_fields = ["player__nickname", "text"]
    search_help_text = _("By nickname or words. Chat is kept for an hour.")

    @admin.display(description=_("said"))
    def said(self, line: ChatLine) -> str:
        return line.text or f"({line.reaction})"
