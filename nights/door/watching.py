"""How a page that waits at the door learns that it can go on, with one query and no code."""

from django.core import signing

from nights.models import Night, Ticket

_signer = signing.Signer(salt=__name__)


def token_for(ticket: Ticket) -> str:
    return _signer.sign_object([ticket.night_id, ticket.pk])


def state_of(ticket: Ticket) -> str:
    """Differs whenever the page would."""
    return _joined(ticket.night.stage, ticket.night.opens_at, ticket.hold)


def state_now(token: str) -> str:
    try:
        night_id, ticket_id = _signer.unsign_object(token)
    except signing.BadSignature:
        return ""
    if ticket_id:
        ticket = Ticket.objects.filter(pk=ticket_id)
        row = ticket.values_list("night__stage", "night__opens_at", "hold").first()
        return _joined(*row) if row else ""
    return _joined(
        *Night.objects.filter(pk=night_id).values_list("stage", "opens_at").first() or ()
    )


def _joined(*facts: object) -> str:
    return " ".join(str(each) for each in facts if each)
