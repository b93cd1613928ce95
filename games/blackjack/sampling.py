"""Rounds that the table's croupier deals to seats which follow the hint, the same every time."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from games.blackjack.croupier import BlackjackCroupier
from games.blackjack.hint import by_the_hint
from games.blackjack.rules import Rules
from games.engine.chance import SECRET_BYTES, Chance
from games.engine.commands import STAKE_STEP
from games.engine.odds import Progress, no_progress

_PROGRESS_EVERY = 500


class Sample(NamedTuple):
    """Of rounds with two seats. Gains are in halves of a first stake."""

    rounds: int
    gains: dict[int, int]  # how often a seat had each
    products: int  # of the two seats' gains, added up


def played(rules: Rules, rounds: int, seats: int, progress: Progress) -> Iterator[list[int]]:
    """Each round's gains, for first stakes of `STAKE_STEP`."""
    stakes = dict.fromkeys(range(1, seats + 1), STAKE_STEP)
    for done in range(1, rounds + 1):
        chance = Chance(bytes(SECRET_BYTES), f"odds-{done}", ())
        croupier = BlackjackCroupier.with_fresh_pack(rules, chance).open_play(stakes)
        while not croupier.is_done:
            question = croupier.questions()[0]
            (action,) = by_the_hint(rules, question.hand, croupier.open_card, question.choices)
            croupier = croupier.take_answer(question, action)
        yield list(croupier.nets().values())
        if done % _PROGRESS_EVERY == 0 or done == rounds:
            progress(done, rounds)


def sample(rules: Rules, rounds: int, progress: Progress = no_progress) -> Sample:
    gains, products = Counter[int](), 0
    for nets in played(rules, rounds, 2, progress):
        first, second = (2 * net // STAKE_STEP for net in nets)
        gains.update([first, second])
        products += first * second
    return Sample(rounds, dict(sorted(gains.items())), products)
