"""What a round should pay, for a game whose rules no test has written again."""

from collections import Counter

from tests.support.plays import remembers


def returned_by_replay(state, record):
    """What comes back to each player, by id: the game's `replay` of the stored record."""
    net, owners = state.game.replay(record), state.game.owners_of_stakes(state.state)
    returned = Counter({guest.id: stake for guest, stake in state.stakes.items()})
    if owners is None:  # the game's word is taken for the shares, but not for their total
        owners = sorted(state.nets())
        shares = [state.nets()[guest] for guest in owners[:-1]]
        net = [*shares, sum(net) - sum(shares)]
    for guest, amount in zip(owners, net, strict=True):
        returned[guest.id] += amount
    returned.subtract(left_standing(state))
    return returned


def left_standing(state):
    """What stays in escrow for each player, by id, now that the round is settled or void."""
    if not remembers(state.game):
        return Counter()
    left = state.result.standing if state.result else state.game.outlasting_a_void(state.state)
    return Counter({guest.id: each.stake for guest, each in left.items()})
