"""What browsers are shown of the layout."""

from core.money import format_amount
from games.craps.round import CrapsRound
from games.craps.shapes import LayoutView, OwnLayoutView, StandingBetView
from games.engine.game import Guest
from games.spots.views import cloth_view


def layout_view(state: CrapsRound) -> LayoutView:
    shooter = state.shooter.nickname if state.shooter else None
    return {**cloth_view(state.cloth), "point": state.point, "shooter": shooter}


def own_view(state: CrapsRound, guest: Guest) -> OwnLayoutView:
    fates, bets = state.rules.fates(state.outcome) if state.outcome else None, []
    for order, command_id, spot, stake in state.cloth.stack_of(guest).bets:
        shown: StandingBetView = {
            "id": command_id,
            "spot": spot.name,
            "stake": format_amount(stake),
            "stood": order < state.first_new,
        }
        if fates:
            fate = fates[spot.name]
            shown["net"] = format_amount(fate.net(stake))
            shown["fate"], shown["standing"] = fate.verdict, fate.stands_on
        bets.append(shown)
    return {"bets": bets}
