import sys
from pathlib import Path

# What its line in the catalogue would do, and then the ordinary command.
WITH_HIGH_CARD = """
from games.catalog import GAMES
from tests.games.cards.high_card import HighCard
GAMES[HighCard.name] = HighCard()
from casino.cli import main
main()
"""


def test_a_game_added_to_the_catalogue_alone_is_played_over_a_real_socket(casino):
    casino.command = (sys.executable, "-c", WITH_HIGH_CARD)
    casino.env["PYTHONPATH"] = str(Path(__file__).parents[3])
    casino.import_floor({"slug": "high", "name": "High card", "game": "high-card"})
    socket = casino.start().guest("Ana", buys="100").at_table("high")
    assert socket.do("bet", stake="10", seed="x")["chips"] == "88.00"
    socket.do("ready")
    own, croupiers = ("A23456789TJQK".index(card[0]) for card in socket.next("settled")["cards"])
    chips = 98 + 10 * ((own > croupiers) - (own < croupiers))
    assert socket.sync()["you"]["chips"] == f"{chips}.00"
    assert (
        casino.run("verify", "-", stdin=casino.run("export", "rounds").stdout).stdout
        == "ok high-1\n"
    )
    assert casino.run("audit").returncode == 0
