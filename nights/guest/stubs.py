"""The ticket's stub: a signed cookie that says whose news a browser's sockets are to hear.

It is no login, and opens only what the standings show anyway. So a socket needs no query to know
its guest, and a browser whose login ended with its ticket can still be told why.
"""

from collections.abc import Mapping
from typing import NamedTuple, Self

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import HttpResponse

from core.sql import Prepared
from nights.models import ReplacedCode, Ticket

COOKIE = "ticket-stub"

_REPLACED = Prepared(
    lambda ticket: ReplacedCode.objects.filter(ticket=ticket).values_list("ticket")
)


class Stub(NamedTuple):
    night_id: int
    player_id: int
    came_by_ticket: bool
    replacements: int  # of the ticket, when its login last worked here

    @classmethod
    def of(cls, ticket: Ticket) -> Self:
        player = ticket.player
        assert player
        replaced = _REPLACED.rows(ticket=ticket.pk)
        return cls(ticket.night_id, player.pk, player.came_by_ticket, len(replaced))

    @classmethod
    def among(cls, cookies: Mapping[str, str]) -> Self | None:
        try:
            return cls(*Signer(salt=COOKIE).unsign_object(cookies.get(COOKIE, "")))
        except BadSignature:
            return None

    def hand_out(self, response: HttpResponse) -> None:
        response.set_cookie(
            COOKIE,
            Signer(salt=COOKIE).sign_object(self),
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )

    def replaced_ticket(self) -> Ticket | None:
        """Its ticket, if the desk has replaced that since, and its night is still on."""
        own = Ticket.objects.filter(night=self.night_id, guest__player=self.player_id)
        ticket = own.select_related("night").first()
        if not ticket or ticket.night.is_over:
            return None
        return ticket if ticket.replaced_codes.count() > self.replacements else None
