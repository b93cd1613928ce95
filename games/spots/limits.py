"""Which bets a table takes: its limits, the player's chips, the 10% rule and the bank's means."""

from collections.abc import Collection, Sequence

from core.money import as_decimal
from core.refusals import Refusal, gettext_noop
from games.engine.game import Funds, Guest
from games.engine.settings import TableSettings
from games.spots.cloth import Cloth, SpotBet, Stack
from games.spots.spot import BettingSpot

MOST_BETS_EACH = 500  # every spot of any layout, three times over

_TEN_PERCENT_RULE = gettext_noop("No player may stand to win more than 10%% of the bank's capital.")
_BANK_CANNOT_PAY = gettext_noop("The bank could not pay this bet on top of those already placed.")


def check_bets(
    settings: TableSettings,
    cloth: Cloth,
    guest: Guest,
    bets: Sequence[tuple[BettingSpot, int]],
    funds: Funds,
) -> None:
    stack = cloth.stack_of(guest)
    if len(stack.bets) + len(bets) > MOST_BETS_EACH:
        message = gettext_noop("A player may have at most %(most)s bets in one round.")
        raise Refusal("outside_limits", message, most=MOST_BETS_EACH)
    sums = stack.sums
    after = sums.plus(bets)
    for spot, _stake in bets:
        if not settings.min_stake <= after.on_spot[spot.name] <= settings.max_stake:
            raise _outside_limits(settings, spot, after.on_spot[spot.name])
    funds.check_chips(after.staked - sums.staked)
    at_most = cloth.cover.most + after.ceiling - sums.ceiling
    # For most bets there is room even if they all win at once.
    if after.ceiling > funds.capital // 10 or at_most > funds.bank_room:
        _check_the_bank(settings, cloth, stack, bets, funds)


def _check_the_bank(
    settings: TableSettings,
    cloth: Cloth,
    stack: Stack,
    bets: Sequence[tuple[BettingSpot, int]],
    funds: Funds,
) -> None:
    stakes: dict[BettingSpot, int] = {}
    for spot, stake in bets:
        stakes[spot] = stakes.get(spot, 0) + stake
    on_spot, own, everyones = stack.on_spot, stack.wins(), cloth.cover
    for number, (spot, stake) in enumerate(stakes.items(), 1):
        largest, cause = min(
            (own.largest_stake(spot.wins, funds.capital // 10), _TEN_PERCENT_RULE),
            (everyones.largest_stake(spot.cover, funds.bank_room), _BANK_CANNOT_PAY),
        )
        if stake > largest:
            below_minimum = on_spot.get(spot.name, 0) + largest < settings.min_stake
            raise _bank_limit(cause, spot, 0 if below_minimum else largest)
        if number < len(stakes):  # adding up is slow, and most commands have one spot
            own, everyones = own.plus([(spot.wins, stake)]), everyones.plus([(spot.cover, stake)])


def check_withdrawal(settings: TableSettings, stack: Stack, withdrawn: Collection[SpotBet]) -> None:
    if not withdrawn:
        raise Refusal("illegal_action", gettext_noop("You have no bet there to take back."))
    left = stack.without(withdrawn).on_spot
    for bet in withdrawn:
        if 0 < left.get(bet.spot.name, 0) < settings.min_stake:
            message = gettext_noop(
                "That would leave less than the minimum of %(limit)s on %(spot)s. "
                "Withdraw your later bets on it first."
            )
            limit = as_decimal(settings.min_stake)
            raise Refusal("outside_limits", message, limit=limit, spot=bet.spot.words)


def _outside_limits(settings: TableSettings, spot: BettingSpot, total: int) -> Refusal:
    if total < settings.min_stake:
        message = gettext_noop("The minimum on a spot is %(limit)s at this table.")
        return Refusal("outside_limits", message, limit=as_decimal(settings.min_stake))
    return Refusal(
        "outside_limits",
        gettext_noop("That would put %(total)s on %(spot)s, and the maximum is %(limit)s."),
        total=as_decimal(total),
        spot=spot.words,
        limit=as_decimal(settings.max_stake),
    )


def _bank_limit(cause: str, spot: BettingSpot, largest: int) -> Refusal:
    return Refusal(
        "bank_limit",
        gettext_noop("%(cause)s The largest stake it would take on %(spot)s is %(largest_stake)s."),
        cause=Refusal("bank_limit", cause),
        spot=spot.words,
        largest_stake=as_decimal(largest),
    )
