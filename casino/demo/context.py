"""What the demo's own templates need."""

from typing import Any

from django.http import HttpRequest

from casino.demo.club import SEASON
from nights.models import Night


def club_context(request: HttpRequest) -> dict[str, Any]:
    return {"club_night": Night.objects.filter(season=SEASON, stage=Night.Stage.OVER).first}
