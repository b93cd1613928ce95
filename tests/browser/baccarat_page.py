"""A baccarat table for tests, and a way to be dealt a chosen coup."""

import itertools

from games.baccarat.tableau import deal, fresh_pack
from tests.browser.blackjack_page import chances_of


def baccarat(slug, **settings):
    """A table that deals when everyone is ready."""
    table = {"slug": slug, "name": slug.title(), "game": "baccarat", "rules": "punto-banco"}
    return table | {"betting_seconds": 600, "result_seconds": 600} | settings


def bet_for_a_coup(casino, socket, is_wanted, **bet):
    """Bet last, with a seed that deals such a coup. Gives the coup."""
    chance_with = chances_of(casino, socket.round)
    coups = ((seed, deal(fresh_pack(chance_with(seed)))) for seed in map(str, itertools.count()))
    seed, coup = next((seed, coup) for seed, coup in coups if is_wanted(coup))
    socket.do("bet", seed=seed, **bet)
    return coup
