"""What browsers are shown of a cloth."""

import heapq
from collections.abc import Mapping

from core.money import format_amount
from games.spots.cloth import Cloth, SpotBet
from games.spots.shapes import BetView, ClothView, StackView

PLAYERS_SHOWN = 12


def cloth_view(cloth: Cloth) -> ClothView:
    biggest = heapq.nsmallest(
        PLAYERS_SHOWN, cloth.stacks.items(), key=lambda item: (-item[1].staked, item[0].id)
    )
    players: list[StackView] = [
        {
            "player": guest.nickname,
            "staked": format_amount(stack.staked),
            "spots": _written(stack.on_spot),
        }
        for guest, stack in biggest
    ]
    return {"spots": _written(cloth.on_spot), "players": players}


def bet_view(bet: SpotBet, net: int | None) -> BetView:
    shown: BetView = {
        "id": bet.command_id,
        "spot": bet.spot.name,
        "stake": format_amount(bet.stake),
    }
    if net is not None:
        shown["net"] = format_amount(net)
    return shown


def _written(on_spot: Mapping[str, int]) -> dict[str, str]:
    return {name: format_amount(stake) for name, stake in on_spot.items()}
