"""The sealed deal, method version 2: each card is committed to, and opened, on its own.

`docs/fairness.md` gives it step by step.
"""

import hashlib
import hmac
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from games.engine.chance import Chance
from games.engine.game import Game, Guest, Json, SettingsT, StateT
from games.engine.shapes import Shaped

SEALED_VERSION = 2
SALT_BYTES = 16


def seal(salt: str, card: str) -> str:
    return hashlib.sha256(f"{salt}{card}".encode()).hexdigest()


def commitment_to_seals(seals: Iterable[str]) -> str:
    return hashlib.sha256("".join(seals).encode()).hexdigest()


@dataclass(frozen=True)
class SealedPack:
    """The hidden pack. All but the commitment goes by position."""

    cards: tuple[str, ...] = field(repr=False)
    salts: tuple[str, ...] = field(repr=False)
    seals: tuple[str, ...] = field(repr=False)
    commitment: str

    @classmethod
    def of(cls, cards: Sequence[str], secret: bytes) -> Self:
        salts = tuple(
            hmac.digest(secret, f"salt {position}".encode(), "sha256")[:SALT_BYTES].hex()
            for position in range(len(cards))
        )
        seals = tuple(map(seal, salts, cards))
        return cls(tuple(cards), salts, seals, commitment_to_seals(seals))


class SealedGame(Game[SettingsT, StateT]):
    """Its secret is never published, so what nobody was shown stays hidden for good.

    Its steps draw from a chance that anyone can work out, whose key is the commitment. With that
    they choose positions in the hidden pack.
    """

    def sealed_pack(self, secret: bytes, round_id: str) -> SealedPack:
        return SealedPack.of(self.hide(Chance(secret, round_id, [])), secret)

    def redraw(self, scenario: Json, chance: Chance) -> Json:
        """Nothing can be, without the secret."""
        return {}

    @abstractmethod
    def hide(self, chance: Chance) -> Sequence[str]:
        """Shuffle the hidden pack, in which no card may come twice."""

    @abstractmethod
    def take_pack(self, state: StateT, pack: SealedPack) -> StateT:
        """Hand it to a round that has just opened."""

    @abstractmethod
    def locate(self, scenario: Json, seals: int, chance: Chance) -> Mapping[int, str]:
        """Each card that a scenario shows, by its position in a pack with so many seals."""

    @abstractmethod
    def undealt(self, scenario: Json) -> Json:
        """What a void round's record keeps of its scenario: no cards."""

    @abstractmethod
    def disclosed(self, state: StateT, player: Guest) -> Shaped:
        """It has no default here, since a player's own view holds their cards."""
