"""A refusal as a socket is told it, and those that any command may meet."""

from decimal import Decimal
from typing import cast

from django.utils import translation

from core.refusals import Refusal, gettext_noop
from core.translation import in_words
from games.live.protocol.messages import RefusedMessage
from games.live.protocol.parts import FiguresPart


def refused(
    command_id: str | None, refusal: Refusal, language: str | None = None
) -> RefusedMessage:
    with translation.override(language or translation.get_language()):
        words = in_words(refusal)
    figures = {
        name: str(value) for name, value in refusal.details.items() if isinstance(value, Decimal)
    }
    return {
        "type": "refused",
        "id": command_id,
        "error": refusal.code,
        "message": words,
        **cast(FiguresPart, figures),
    }


def unavailable() -> Refusal:
    return Refusal("unavailable", gettext_noop("The casino cannot confirm that yet. Trying again…"))


def id_reused() -> Refusal:
    return Refusal("id_reused", gettext_noop("That id was used for another command."))


def not_admitted() -> Refusal:
    return Refusal("not_admitted", gettext_noop("You are no longer admitted to the casino."))
