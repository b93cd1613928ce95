"""Where bots can play."""

from games.catalog import GAMES
from games.engine.random_plays import has_plays
from games.models import Table
from games.tables import set_up_table


def tables_for_bots() -> list[Table]:
    """Those of the games that bring plays. A game that has none gets one, by its defaults."""
    games = {name: game for name, game in GAMES.items() if has_plays(game)}
    for name, game in games.items():
        if not Table.objects.of_the_house().filter(game=name).exists():
            settings = game.settings.read({})
            set_up_table(name, name=game.title, game=name, settings=settings, is_open=True)
    return list(Table.objects.of_the_house().filter(game__in=games))
