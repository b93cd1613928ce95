"""A table's news is encoded once, in English. Its few words are translated as they leave."""

import json
from collections.abc import Awaitable, Callable
from functools import lru_cache

from django.conf import settings
from django.utils.translation import gettext, override

from games.engine.game import Json
from games.live.messages import encode

Send = Callable[[Json], Awaitable[None]]

# How to tell a message with words without parsing it, and the field that holds them. Nothing
# that a player writes can look like these, since JSON escapes its quotes.
WORDED = {'"type":"voided"': "reason", '"stopped":"': "stopped"}


def interpreted(send: Send, language: str) -> Send:
    """Wrap a socket's ASGI `send`."""

    async def send_translated(frame: Json) -> None:
        for sign, field in WORDED.items():
            if sign in (frame.get("text") or ""):
                frame = frame | {"text": _translated(frame["text"], field, language)}
        await send(frame)

    return send if language == settings.LANGUAGE_CODE else send_translated


@lru_cache(maxsize=32)  # so once for each language, however many sockets listen
def _translated(text: str, field: str, language: str) -> str:
    """A reason that staff typed is in no catalogue, and stays as it is."""
    message = json.loads(text)
    with override(language):
        return encode(message | {field: gettext(message[field])}) if message.get(field) else text
