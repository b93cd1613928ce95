"""Two games that no bot or test has heard of: high card with random plays, and without."""

import sys

from core.money import parse_amount
from games.catalog import GAMES
from games.engine.game import BETTING
from games.engine.random_plays import any_stake, within_limits
from tests.games.cards.high_card import HighCard


class HighCardWithPlays(HighCard):
    name = "high-card-with-plays"

    def random_play(self, seen, style, chance):
        if seen["phase"] != BETTING or parse_amount(seen["you"]["staked"], allow_zero=True):
            return None
        return {"type": "bet", "stake": within_limits(seen, any_stake(style, chance))}


WITH_PLAYS, WITHOUT_PLAYS = HighCardWithPlays(), HighCard()
NEWCOMERS = {game.name: game for game in (WITHOUT_PLAYS, WITH_PLAYS)}
CASINO_WITH_NEWCOMERS = (sys.executable, "-m", "tests.games.cards.newcomers")

if __name__ == "__main__":
    from casino.cli import main

    GAMES.update(NEWCOMERS)
    main()
