"""What roulette reads: a table's settings and its scenarios."""

from games.engine.settings import TableSettings
from games.roulette.rules import RulesName
from games.spots.schema import Laid


class RouletteSettings(TableSettings):
    rules: RulesName


class Staked(Laid):
    rules: RulesName


class Spun(Staked):
    pocket: str
