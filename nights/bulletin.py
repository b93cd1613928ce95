"""What every page says about the night: the announcement, and last orders."""

from enum import StrEnum
from typing import Any, NamedTuple, Self, cast

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.last_orders import all_results_are_out
from games.live.protocol.messages import BulletinMessage, milliseconds
from games.live.protocol.parts import BulletinPart
from games.models import LastOrders
from nights.models import Hosting

READ_COOKIE = "announcement-read"  # bulletin.js sets it


class Stage(StrEnum):
    OPEN = "open"
    LAST_ORDERS = "last-orders"
    OVER = "over"  # and so the standings are final

    @classmethod
    def current(cls) -> "Stage":
        if not LastOrders.are_called():
            return cls.OPEN
        return cls.OVER if all_results_are_out() else cls.LAST_ORDERS


class Bulletin(NamedTuple):
    stage: Stage
    announcement: str
    number: int  # of the announcement, by which a guest puts it away

    @classmethod
    def current(cls) -> Self:
        hosting = Hosting.current()
        number = milliseconds(hosting.announced_at) if hosting.announced_at else 0
        return cls(Stage.current(), hosting.announcement, number)

    def fields(self) -> BulletinPart:
        return {"stage": self.stage, "announcement": self.announcement, "number": self.number}

    def message(self) -> BulletinMessage:
        return cast(BulletinMessage, {"type": "bulletin", **self.fields()})


def bulletin_context(request: HttpRequest) -> dict[str, Any]:
    read = request.COOKIES.get(READ_COOKIE, "")
    return {"bulletin": SimpleLazyObject(Bulletin.current), "announcement_read": read}
