"""Making and revoking the link that shows a whole night."""

from django.db import transaction

from accounts.audit_trail import Attribution
from core.refusals import gettext_noop
from nights.models import Night, NightProjector


@transaction.atomic
def make_link(night: Night, attribution: Attribution) -> bool:
    """Say whether it was this call that made it."""
    night.lock()
    _link, is_new = NightProjector.objects.get_or_create(night=night)
    if is_new:
        attribution.record(gettext_noop("Made a projector link"), night)
    return is_new


@transaction.atomic
def revoke_link(night: Night, token: str, attribution: Attribution) -> bool:
    """By its token, so that a page left open cannot revoke a newer one."""
    night.lock()
    revoked, _kinds = NightProjector.objects.filter(night=night, token=token).delete()
    if revoked:
        attribution.record(gettext_noop("Revoked a projector link"), night)
    return bool(revoked)
