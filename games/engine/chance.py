"""Fair draws, method version 1. `docs/fairness.md` gives it step by step."""

import hashlib
import hmac
import itertools
import struct
from collections.abc import Iterable, Iterator

METHOD_VERSION = 1
SECRET_BYTES = 32
_WORDS_IN_A_BLOCK = 8


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


class Chance:
    """The stream of draws that a round's secret, id and seeds fix.

    >>> Chance(bytes(32), "wheel-1", ["x9"]).below(37) in range(37)
    True

    A round lends one to each step, which goes on from the words that earlier steps have `drawn`.
    """

    def __init__(self, secret: bytes, round_id: str, seeds: Iterable[str], drawn: int = 0) -> None:
        self._words, self._drawn = _words(secret, round_id, seeds, drawn), drawn

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of `bound` would favour the low numbers.
        limit = 2**32 - 2**32 % bound
        for word in self._words:
            self._drawn += 1
            if word < limit:
                return word % bound
        raise RuntimeError("A game drew from the chance of a step that is over.")

    def close(self) -> int:
        """Allow no more draws, and say how many words the round has now drawn."""
        self._words = iter(())
        return self._drawn


def _words(secret: bytes, round_id: str, seeds: Iterable[str], drawn: int) -> Iterator[int]:
    mix = hashlib.sha256("".join(f"{line}\n" for line in (round_id, *seeds)).encode()).digest()
    first, used = divmod(drawn, _WORDS_IN_A_BLOCK)
    for block in itertools.count(first):
        words = struct.unpack(">8I", hmac.digest(secret, mix + block.to_bytes(8), "sha256"))
        yield from words[used:] if block == first else words
