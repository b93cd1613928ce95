"""Fair draws, method version 1. `docs/fairness.md` gives it step by step."""

import hashlib
import hmac
import itertools
import struct
from collections.abc import Iterable, Iterator

METHOD_VERSION = 1
SECRET_BYTES = 32


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


class Chance:
    """The stream of draws that a round's secret, id and seeds fix.

    >>> Chance(bytes(32), "wheel-1", ["x9"]).below(37) in range(37)
    True
    """

    def __init__(self, secret: bytes, round_id: str, seeds: Iterable[str]) -> None:
        self._words = _words(secret, round_id, seeds)

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of `bound` would favour the low numbers.
        limit = 2**32 - 2**32 % bound
        return next(word for word in self._words if word < limit) % bound


def _words(secret: bytes, round_id: str, seeds: Iterable[str]) -> Iterator[int]:
    mix = hashlib.sha256("".join(f"{line}\n" for line in (round_id, *seeds)).encode()).digest()
    for block in itertools.count():
        yield from struct.unpack(">8I", hmac.digest(secret, mix + block.to_bytes(8), "sha256"))
