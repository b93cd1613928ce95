"""JSON for the hot path, where the standard library's encoder takes several times as long."""

from pydantic_core import to_json


def as_json(value: object) -> str:
    """
    >>> as_json({"player": "Zoë", "bets": (1, None)})
    '{"player":"Zoë","bets":[1,null]}'
    """
    return to_json(value).decode()
