"""A table's news is encoded once, in English. Its few words are translated as they leave."""

import json
from functools import lru_cache

from django.utils.translation import gettext, override

from games.live.messages import encode
from games.live.wire import Letter

# How to tell a message with words without parsing it, and the field that holds them. Nothing
# that a player writes can look like these, since JSON escapes its quotes.
WORDED = {'"type":"voided"': "reason", '"stopped":"': "stopped"}


def worded_field(text: str) -> str | None:
    for sign, field in WORDED.items():
        if sign in text:
            return field
    return None


@lru_cache(maxsize=32)  # so once for each language, however many sockets listen
def interpreted(text: str, field: str, language: str) -> Letter:
    """A reason that staff typed is in no catalogue, and stays as it is."""
    message = json.loads(text)
    with override(language):
        words = gettext(message[field]) if message.get(field) else None
    return Letter(encode(message | {field: words}) if words else text)
