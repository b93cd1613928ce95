"""A round's events in words, for staff who answer a dispute."""

from core.refusals import Phrase, gettext_noop
from games.engine.game import Json

# The story of a round translates an action's name as it stands.
ACTION_WORDS = (
    gettext_noop("hit"), gettext_noop("stand"), gettext_noop("double"), gettext_noop("split"),
    gettext_noop("surrender"), gettext_noop("insure"), gettext_noop("decline"),
)  # fmt: skip


def recount(event: Json) -> Phrase | None:
    if "croupier" in event:
        return _of_the_croupier(event)
    if event["type"] == "card":
        total = event["box"]["hands"][event["hand"]]["total"]
        message = gettext_noop("Dealt %(card)s to %(player)s, making %(total)s")
        return Phrase(message, {**event, "total": total})
    if event["by_clock"]:
        message = gettext_noop("Chose “%(action)s” for %(player)s")
        return Phrase(message, {**event, "action": Phrase(event["action"])})
    return None  # the player's own move has said it


def _of_the_croupier(event: Json) -> Phrase:
    message = {
        "card": gettext_noop("The croupier drew %(card)s, making %(total)s"),
        "turned": gettext_noop("The croupier turned %(card)s, making %(total)s"),
        "peeked": gettext_noop("The croupier checked for a natural"),
        "settled": gettext_noop("The croupier has %(total)s"),
    }[event["type"]]
    if event["type"] == "card" and event["card"] is None:
        message = gettext_noop("The croupier drew the hidden card")
    return Phrase(message, {"card": event.get("card"), "total": event["croupier"]["total"]})
