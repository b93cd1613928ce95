"""A page asks for a dozen addresses, and Django works each one out afresh."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def address(view: str, *parts: str) -> str:
    return reverse(view, args=parts)
