"""What a page puts before staff, because it needs them."""

from typing import NamedTuple


class Matter(NamedTuple):
    """Something that needs attention, and where to see to it."""

    words: str
    action: str = ""
    url: str = ""
