"""The tables that a night's show can put on the wall."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.live.protocol.parts import FeltPart
from games.models import Round, Seat, Table
from nights.house.projecting import projectable_games
from nights.models import Night

LATELY = timedelta(seconds=90)  # longer than the pause between two rounds


def felt_at(token: str, slug: str) -> Table | None:
    """Only a table of the night whose link this is."""
    tables = Table.objects.filter(game__in=projectable_games())
    return tables.filter(slug=slug, night__night__projector__token=token).first()


def felts_of(night: Night) -> list[FeltPart]:
    """Spare ones too. Once closed, or at last orders, a table stays until its round is over."""
    players = Seat.objects.filter(table=OuterRef("pk"), played_at__gt=timezone.now() - LATELY)
    tables = night.tables.filter(game__in=projectable_games(), fault="")
    in_use = tables.filter(Q(is_open=True, night__stage=Night.Stage.OPEN) | Q(round__isnull=False))
    playing = Round.objects.in_play().filter(table=OuterRef("pk"))
    rows = in_use.values_list("slug", Exists(playing), Exists(players))
    return [{"slug": slug, "in_play": bool(at_risk or played)} for slug, at_risk, played in rows]
