"""Staff search, in which case and accents make no difference, on either database."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from django.db.models import Q, QuerySet
from django.utils.text import smart_split

from accounts.models import Player, User
from accounts.names import search_key

LONGEST_SEARCH = 300  # as long as the longest reason
_NOTHING = Q(pk__in=[])
_LAST_ACCENTED = 0x1FFF  # the end of Latin, Greek and Cyrillic letters with accents
_WITHIN_A_WORD = "[\u0300-\u036f'’·.-]*"


def matching(fields: Iterable[str], term: str) -> Q:
    """Every word or quoted phrase is in one of the fields, or is all of one marked with `=`."""
    if len(term) > LONGEST_SEARCH:
        return _NOTHING
    words = [word.strip('"') for word in smart_split(term)]
    return Q(*(Q(*(_has(field, word) for field in fields), _connector=Q.OR) for word in words))


def read_id(text: str | None) -> int | None:
    """From an address. A longer number would overflow a lookup by a foreign key."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 19 else None


def players_called(nickname: str) -> QuerySet[Player]:
    """By a whole nickname. `Munoz` means `Muñoz` too, unless someone is called just that."""
    players = Player.objects.all()
    return (
        players.filter(nickname=nickname)  # guests of different nights may share it
        or players.filter(user__in=User.objects.called(nickname))
        or players.filter(_has("=nickname_search", nickname), user__is_active=True)
    )


def _has(field: str, word: str) -> Q:
    column, key = field.removeprefix("="), search_key(word)
    if column.endswith(("_search", "_key")):
        return (
            Q((f"{column}__{'contains' if column == field else 'exact'}", key)) if key else _NOTHING
        )
    if column != field:
        return Q((f"{column}__iexact", word))
    as_typed = Q((f"{column}__icontains", word))
    return as_typed | Q((f"{column}__regex", _in_any_spelling(key))) if key else as_typed


def _in_any_spelling(key: str) -> str:
    """For free text, which has no stored key: the audit trail could never be given one."""
    parts = []
    for at, letter in enumerate(key):
        # One character may stand for two, as `ß` does. The second is then found behind.
        begins = _spellings(letter) + (_spellings(key[at : at + 2]) if key[at + 1 :] else "")
        part = f"[{re.escape(letter)}{begins}]"
        if at and (ends := _spellings(key[at - 1 : at + 1])):
            part = f"(?:{part}|(?<=[{ends}]))"
        parts.append(part)
    return _WITHIN_A_WORD.join(parts)


def _spellings(key: str) -> str:
    return _characters_by_key().get(key, "")


@cache
def _characters_by_key() -> dict[str, str]:
    found: dict[str, str] = defaultdict(str)
    for character in filter(str.isalpha, map(chr, range(_LAST_ACCENTED))):
        found[search_key(character)] += character
    return found
