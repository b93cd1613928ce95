"""Which bets a table takes: its limits, the player's chips, the 10% rule and the bank's means."""

from collections import Counter

from core.money import as_decimal
from core.refusals import Phrase, Refusal, gettext_noop
from games.engine.commands import STAKE_STEP
from games.engine.game import Funds, Guest
from games.roulette.cloth import Cloth, Totals
from games.roulette.layout import Spot
from games.roulette.schema import RouletteSettings

MOST_BETS_EACH = 500  # every spot of any layout, three times over

_TEN_PERCENT_RULE = gettext_noop("No player may stand to win more than 10%% of the bank's capital.")
_BANK_CANNOT_PAY = gettext_noop("The bank could not pay this bet on top of those already placed.")
# The other spots' names are words already, or their numbers.
_SPOT_WORDS = {
    "low": gettext_noop("1 to 18"),
    "high": gettext_noop("19 to 36"),
    "dozen-1": gettext_noop("the 1st dozen"),
    "dozen-2": gettext_noop("the 2nd dozen"),
    "dozen-3": gettext_noop("the 3rd dozen"),
    "column-1": gettext_noop("the 1st column"),
    "column-2": gettext_noop("the 2nd column"),
    "column-3": gettext_noop("the 3rd column"),
}


def check_bets(
    settings: RouletteSettings,
    cloth: Cloth,
    guest: Guest,
    bets: list[tuple[Spot, int]],
    funds: Funds,
) -> None:
    if len(cloth.stack_of(guest).bets) + len(bets) > MOST_BETS_EACH:
        message = gettext_noop("A player may have at most %(most)s bets in one round.")
        raise Refusal("outside_limits", message, most=MOST_BETS_EACH)
    stakes: Counter[Spot] = Counter()
    for spot, stake in bets:
        stakes[spot] += stake
    own, everyones = cloth.stack_of(guest).totals, cloth.totals
    for spot, stake in stakes.items():
        _check_total(settings, spot, own.on_spot.get(spot.name, 0) + stake)
    funds.check_chips(stakes.total())
    for number, (spot, stake) in enumerate(stakes.items(), 1):
        largest, cause = min(
            (_largest_stake(own, spot, funds.capital // 10), _TEN_PERCENT_RULE),
            (_largest_stake(everyones, spot, funds.bank_room), _BANK_CANNOT_PAY),
        )
        if stake > largest:
            below_minimum = own.on_spot.get(spot.name, 0) + largest < settings.min_stake
            raise _bank_limit(cause, spot, 0 if below_minimum else largest)
        if number < len(stakes):  # adding up is slow, and most commands have one spot
            own, everyones = own.plus(spot, stake), everyones.plus(spot, stake)


def check_withdrawal(
    settings: RouletteSettings, cloth: Cloth, guest: Guest, command_id: str
) -> None:
    withdrawn = cloth.stack_of(guest).placed_by(command_id)
    if not withdrawn:
        raise Refusal("illegal_action", gettext_noop("You have no bet there to take back."))
    left = cloth.without(guest, command_id).stack_of(guest).totals.on_spot
    for bet in withdrawn:
        if 0 < left.get(bet.spot.name, 0) < settings.min_stake:
            message = gettext_noop(
                "That would leave less than the minimum of %(limit)s on %(spot)s. "
                "Withdraw your later bets on it first."
            )
            limit = as_decimal(settings.min_stake)
            raise Refusal("outside_limits", message, limit=limit, spot=_in_words(bet.spot))


def _check_total(settings: RouletteSettings, spot: Spot, total: int) -> None:
    if total < settings.min_stake:
        message = gettext_noop("The minimum on a spot is %(limit)s at this table.")
        raise Refusal("outside_limits", message, limit=as_decimal(settings.min_stake))
    if total > settings.max_stake:
        raise Refusal(
            "outside_limits",
            gettext_noop("That would put %(total)s on %(spot)s, and the maximum is %(limit)s."),
            total=as_decimal(total),
            spot=_in_words(spot),
            limit=as_decimal(settings.max_stake),
        )


def _largest_stake(totals: Totals, spot: Spot, most_winnings: int) -> int:
    """The most that can go on the spot while no pocket wins more than `most_winnings`."""
    if max(totals.winnings) > most_winnings:  # the capital has fallen since the earlier bets
        return 0
    room = most_winnings - max(totals.winnings[pocket] for pocket in spot.pockets)
    return room // spot.odds // STAKE_STEP * STAKE_STEP


def _bank_limit(cause: str, spot: Spot, largest: int) -> Refusal:
    return Refusal(
        "bank_limit",
        gettext_noop("%(cause)s The largest stake it would take on %(spot)s is %(largest_stake)s."),
        cause=Refusal("bank_limit", cause),
        spot=_in_words(spot),
        largest_stake=as_decimal(largest),
    )


def _in_words(spot: Spot) -> Phrase:
    return Phrase(_SPOT_WORDS.get(spot.name, spot.name))
