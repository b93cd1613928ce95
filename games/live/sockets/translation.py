"""A table's messages are encoded once, in English. Their few words are translated on the way."""

import json
from functools import lru_cache, reduce

from django.utils.translation import gettext, override

from core.json_text import as_json
from games.live.sockets.frames import Frame

Path = tuple[str, ...]

# How to tell a message with words without parsing it, and the way to the field that holds them.
# Nothing that a player writes can look like these, since JSON escapes its quotes.
WORDED: dict[str, Path] = {
    '"type":"voided"': ("reason",),
    '"stopped":"': ("stopped",),
    '"void":true': ("you", "last", "reason"),
}


def worded_fields(text: str) -> tuple[Path, ...]:
    return tuple([path for sign, path in WORDED.items() if sign in text])


@lru_cache(maxsize=32)  # so once for each language, however many sockets listen
def translated(text: str, fields: tuple[Path, ...], language: str) -> Frame:
    """A reason that staff typed is in no catalogue, and stays as it is."""
    message = json.loads(text)
    for *way, field in fields:
        holder = reduce(lambda outer, name: outer.get(name) or {}, way, message)
        if holder.get(field):
            with override(language):
                holder[field] = gettext(holder[field])
    return Frame(as_json(message))
