"""A table's chat: the latest lines, and who may add one."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Self

from django.db.models import Q, QuerySet

from accounts.models import Player
from core.refusals import Refusal, gettext_noop
from core.sql import Prepared
from games.engine.game import Guest
from games.live.protocol.messages import ChatMessage
from games.live.protocol.parts import LinePart
from games.live.protocol.refusals import id_reused
from games.live.protocol.remarks import Remark
from games.models import ChatLine, Table

LINES_SHOWN = 30
BURST, BURST_PERIOD = 5, timedelta(seconds=15)


@Prepared
def _latest(table: int) -> QuerySet[ChatLine]:
    shown = ChatLine.objects.filter(table=table, is_hidden=False).select_related("player")
    return shown.order_by("-pk")[:LINES_SHOWN]


class Chat:
    """The lines on show. What has changed is found by comparing, so no event need hold a copy."""

    def __init__(self, lines: Iterable[LinePart] = (), told: Iterable[int] = ()) -> None:
        self.lines, self._told = deque(lines, LINES_SHOWN), list(told)

    @classmethod
    def load(cls, table: Table, cached: Self | None) -> Self:
        latest = reversed(_latest.objects(table=table.pk))
        lines = (_shown(line, line.player.nickname) for line in latest)
        return cls(lines, cached._told if cached else [])

    def add(self, line: ChatLine, speaker: Guest) -> None:
        self.lines.append(_shown(line, speaker.nickname))

    def take_changes(self) -> ChatMessage | None:
        told, self._told = self._told, [line["line"] for line in self.lines]
        if told == self._told:
            return None
        new = [line for line in self.lines if line["line"] not in told]
        return {"type": "chat", "lines": new, "shown": self._told}


class Moderator:
    """Decides one batch's remarks. The bank's lock keeps other processes from doing the same."""

    def __init__(self, remarks: Collection[tuple[Guest, Remark]], now: datetime) -> None:
        self._now = now
        self._said: defaultdict[int, dict[str, ChatLine]] = defaultdict(dict)
        self._muted: set[int] = set()
        if not (speakers := {speaker.id for speaker, _ in remarks}):
            return
        muted = Player.objects.filter(pk__in=speakers, is_muted=True)
        self._muted = set(muted.values_list("pk", flat=True))
        repeated = Q(command_id__in=[remark.id for _, remark in remarks])
        recent = Q(at__range=(now - BURST_PERIOD, now + BURST_PERIOD))  # the clock may be put back
        for line in ChatLine.objects.filter(repeated | recent, player__in=speakers):
            self._said[line.player_id][line.command_id] = line

    def hear(self, speaker: Guest, remark: Remark, table: Table) -> ChatLine | None:
        """Store the line and give it, unless it has been said already."""
        said = self._said[speaker.id]
        if earlier := said.get(remark.id):
            if (earlier.table_id, earlier.content) != (table.pk, remark.content):
                raise id_reused()
            return None
        if speaker.id in self._muted:
            raise Refusal("muted", gettext_noop("The staff have muted you. You can still play."))
        if sum(abs(self._now - line.at) < BURST_PERIOD for line in said.values()) >= BURST:
            raise Refusal("rate_limited", gettext_noop("Not so fast. Try again in a few seconds."))
        said[remark.id] = table.chat.create(
            player_id=speaker.id, command_id=remark.id, at=self._now, **remark.content
        )
        return said[remark.id]


def _shown(line: ChatLine, nickname: str) -> LinePart:
    if line.reaction:
        return {"line": line.pk, "player": nickname, "reaction": line.reaction}
    return {"line": line.pk, "player": nickname, "text": line.text}
