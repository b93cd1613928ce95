"""Hold what a round pays against its record. A game works the two out separately."""

from collections import Counter
from collections.abc import Mapping, Sequence

from core.money import as_decimal
from core.refusals import Phrase, gettext_noop
from games.engine.game import Guest


class WrongPayout(RuntimeError):
    """A fault in a game, and so no `Refusal`. Players are named by number, since it is logged."""

    def __init__(self, message: str, *, paid: int, recorded: int, **details: int) -> None:
        figures = {"paid": as_decimal(paid), "recorded": as_decimal(recorded), **details}
        super().__init__(message % figures)
        self.phrase = Phrase(message, figures)


def check_total(gained: int, recorded: int) -> None:
    if gained != recorded:
        message = gettext_noop("Its players netted %(paid)s, but its record gives %(recorded)s.")
        raise WrongPayout(message, paid=gained, recorded=recorded)


def check_zero_sum(net: Sequence[int]) -> None:
    """Where players play each other, what some win the others lose."""
    check_total(sum(net), 0)


def check_each(gains: Mapping[int, int], recorded: Mapping[int, int]) -> None:
    """Both are by the player's id."""
    if gains == recorded:
        return
    for player in sorted(gains.keys() | recorded.keys()):
        if (gain := gains.get(player, 0)) != (due := recorded.get(player, 0)):
            message = gettext_noop(
                "Player %(player)s netted %(paid)s, but its record gives %(recorded)s."
            )
            raise WrongPayout(message, paid=gain, recorded=due, player=player)


def check_payouts(
    stakes: Mapping[Guest, int],
    returned: Mapping[Guest, int],
    net: Sequence[int],
    owners: Sequence[Guest] | None,
) -> None:
    """`owners` has the player of each figure in the record's `net`, if the game says."""
    gains = {guest.id: -stake for guest, stake in stakes.items() if stake}
    for guest, amount in returned.items():
        if guest.id in gains:
            gains[guest.id] += amount
        else:
            check_each({guest.id: amount}, {})  # nothing staked, nothing paid
    if owners is None:
        _check_without_owners(gains, net)
        return
    recorded: dict[int, int] = {}
    for guest, amount in zip(owners, net, strict=True):
        recorded[guest.id] = recorded.get(guest.id, 0) + amount
    check_each(gains, recorded)


def _check_without_owners(gains: Mapping[int, int], net: Sequence[int]) -> None:
    check_total(sum(gains.values()), sum(net))
    if len(gains) == len(net):  # one stake each, so the figures must pair off in some order
        paid, recorded = Counter(gains.values()), Counter(net)
        if paid != recorded:
            message = gettext_noop(
                "A player netted %(paid)s, and nobody the %(recorded)s that its record gives."
            )
            raise WrongPayout(message, paid=max(paid - recorded), recorded=max(recorded - paid))
