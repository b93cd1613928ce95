"""What a projector shows beside its table's own events."""

from django.db.models import QuerySet
from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from core.money import format_amount
from games.catalog import GAMES
from games.live.protocol.messages import NightMessage
from games.live.protocol.parts import LeaderPart
from games.models import Table
from nights.bulletin import Bulletin
from nights.house.standings import LEADERS, shared_standings
from nights.models import Projector
from nights.network.addresses import listening


def template_for(game: str) -> str:
    return f"games/{game}/projector.html"


def projectable_games() -> list[str]:
    """A game can be projected if it has a template for that."""
    return list(filter(_has_template, GAMES))


def projectable_tables() -> QuerySet[Table]:
    return Table.objects.of_the_house().filter(game__in=projectable_games())


def edition_of(projector: Projector) -> str:
    """What its page was drawn for. When this changes, the page loads itself again."""
    return f"{projector.table.slug} {listening.edition()} {projector.table.name}"


def night_messages() -> dict[str, NightMessage]:
    """By token, for each link that has not been revoked."""
    bulletin = Bulletin.current().fields()  # first: final means final
    leaders: list[LeaderPart] = [
        {"place": each.place, "player": each.nickname, "net": format_amount(each.net)}
        for each in shared_standings()[:LEADERS]
    ]
    return {
        link.token: {"type": "night", **bulletin, "leaders": leaders, "edition": edition_of(link)}
        for link in Projector.objects.select_related("table")
    }


def _has_template(game: str) -> bool:
    try:
        get_template(template_for(game))
    except TemplateDoesNotExist:
        return False
    return True
