"""How a page that waits at the door learns that it can go on. A whole room shares one reading."""

from typing import NamedTuple, Self

from django.core import signing

from games.live.sockets.relay import NOT_ADMITTED
from nights.models import Night, Ticket
from nights.poller import Poller
from nights.sockets import PublicConsumer


class Watch(NamedTuple):
    """What a page needs. Its socket's address names the ticket without its code."""

    path: str
    state: str

    @classmethod
    def on(cls, ticket: Ticket) -> Self:
        token = signing.Signer(salt=__name__).sign_object([ticket.night_id, ticket.pk])
        return cls(f"/ws/door/{token}/", _state(ticket.night, is_held=bool(ticket.hold)))


class Doors(NamedTuple):
    nights: dict[int, Night]  # that are not over
    held: set[int]

    @classmethod
    def current(cls) -> Self:
        nights = Night.objects.exclude(stage=Night.Stage.OVER).in_bulk()
        held = Ticket.objects.filter(night__in=nights).exclude(hold="")
        return cls(nights, set(held.values_list("pk", flat=True)))

    def state_of(self, night_id: int, ticket_id: int | None) -> str:
        night = self.nights.get(night_id)
        return _state(night, is_held=ticket_id in self.held) if night else Night.Stage.OVER


_doors = Poller(Doors.current)


class DoorConsumer(PublicConsumer):
    wants_bulletin = False
    watched: tuple[int, int | None]
    told = ""

    async def welcome(self) -> None:
        await self.accept()
        try:
            self.watched = signing.Signer(salt=__name__).unsign_object(
                self.scope["url_route"]["kwargs"]["token"]
            )
        except signing.BadSignature:
            self.tell({"type": "dismissed"})
            self.transport.close(NOT_ADMITTED)
        else:
            _doors.join(self.pass_on)

    def pass_on(self, doors: Doors) -> None:
        if (state := doors.state_of(*self.watched)) != self.told:
            self.told = state
            self.tell({"type": "door", "state": state})

    def hang_up(self) -> None:
        super().hang_up()
        _doors.leave(self.pass_on)


def _state(night: Night, *, is_held: bool) -> str:
    """Differs whenever the page would."""
    return f"{night.stage} {night.opens_at} {is_held}"
