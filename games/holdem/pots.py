"""Who gets what once the betting is over. Players go by position, from the button's left."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from games.holdem.betting import Contender


class Pot(NamedTuple):
    amount: int
    contenders: tuple[int, ...]  # those still in who have paid into it in full

    def shared(self, strengths: Mapping[int, int]) -> dict[int, int]:
        """Among the best hands. Odd hundredths go one each, from the button's left.

        >>> Pot(11, (0, 2, 3, 4)).shared({0: 5, 2: 1, 3: 5, 4: 5})
        {0: 4, 3: 4, 4: 3}
        """
        best = max(strengths[at] for at in self.contenders)
        winners = [at for at in self.contenders if strengths[at] == best]
        each, odd = divmod(self.amount, len(winners))
        return {at: each + (place < odd) for place, at in enumerate(winners)}


def unmatched(players: Sequence[Contender]) -> dict[int, int]:
    """What one player has put in beyond every other, which goes back."""
    second, top = sorted(range(len(players)), key=lambda at: players[at].put_in)[-2:]
    beyond = players[top].put_in - players[second].put_in
    return {top: beyond} if beyond else {}


def pots_of(players: Sequence[Contender]) -> list[Pot]:
    """The main pot first, then one for each higher all-in. Bets not yet gathered are in none."""
    back = unmatched([player._replace(put_in=player.put_in - player.bet) for player in players])
    paid = [player.put_in - player.bet - back.get(at, 0) for at, player in enumerate(players)]
    still_in = [at for at, player in enumerate(players) if not player.has_folded]
    levels = sorted({0, *(paid[at] for at in still_in)})
    return [
        Pot(
            sum(min(each, level) - min(each, below) for each in paid),
            tuple(at for at in still_in if paid[at] >= level),
        )
        for below, level in pairwise(levels)
    ]
