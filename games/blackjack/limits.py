"""What a live table takes: its limits, whose turn it is, and the means of player and bank."""

from collections.abc import Iterator
from contextlib import suppress

from core.money import as_decimal
from core.refusals import Refusal, gettext_noop
from games.blackjack.coup import Coup
from games.blackjack.croupier import Question
from games.blackjack.hands import PlayerHand
from games.blackjack.rules import Action, Outcome, Rules, price_of
from games.engine.commands import STAKE_STEP, Act
from games.engine.game import Funds, Guest

MOST_BETS = 100  # of one player in one round, since each is kept and shown


def worst_case(coup: Coup) -> int:
    """The most that the bank can lose on what is staked so far, whatever the hidden cards are.

    A double or a split adds to it, and is offered only if the bank has room. Insurance does not:
    it pays one stake, and only when the hand wins nothing.
    """
    if coup.croupier is None:
        return Outcome.NATURAL.net(sum(coup.stakes.values()))
    return sum(_most_won(coup.rules, hand) for box in coup.croupier.boxes for hand in box.hands)


def _most_won(rules: Rules, hand: PlayerHand) -> int:
    return max(0, (rules.standing(hand) or Outcome.WIN).net(hand.stake))


def check_bet(coup: Coup, guest: Guest, stake: int, funds: Funds) -> None:
    _check_betting(coup)
    if len(coup.bets_of(guest)) >= MOST_BETS:
        message = gettext_noop("You may place %(most)s bets in a round. Use larger chips.")
        raise Refusal("outside_limits", message, most=MOST_BETS)
    _check_total(coup, coup.stake_of(guest) + stake)
    funds.check_chips(stake)
    room = max(0, funds.bank_room - worst_case(coup))
    largest = room // Outcome.NATURAL.net(STAKE_STEP) * STAKE_STEP
    if stake > largest:
        below_minimum = coup.stake_of(guest) + largest < coup.settings.min_stake
        message = gettext_noop(
            "The bank could not pay this bet. The largest stake it would take is %(largest_stake)s."
        )
        raise Refusal(
            "bank_limit", message, largest_stake=as_decimal(0 if below_minimum else largest)
        )


def check_withdrawal(coup: Coup, guest: Guest, command_id: str) -> None:
    _check_betting(coup)
    if not (bet := coup.bet_named(guest, command_id)):
        raise Refusal("illegal_action", gettext_noop("You have no bet there to take back."))
    if left := coup.stake_of(guest) - bet.stake:
        _check_total(coup, left)


def check_choice(coup: Coup, guest: Guest, act: Act, funds: Funds) -> None:
    question = coup.question_for(guest)
    if question is None:
        raise Refusal("illegal_action", gettext_noop("It is not your turn."))
    if question.number != act.turn:
        raise Refusal("illegal_action", gettext_noop("That turn is over."))
    _check_covered(coup, question, question.action_named(act.action), funds)


def covered_choices(coup: Coup, question: Question, funds: Funds) -> Iterator[Action]:
    for action in question.choices:
        with suppress(Refusal):
            _check_covered(coup, question, action, funds)
            yield action


def _check_covered(coup: Coup, question: Question, action: Action, funds: Funds) -> None:
    price = price_of(action, question.hand)
    funds.check_chips(price)
    if price and action is not Action.INSURE and worst_case(coup) + price > funds.bank_room:
        raise Refusal("bank_limit", gettext_noop("The bank could not pay a second stake."))


def _check_betting(coup: Coup) -> None:
    if coup.croupier:
        raise Refusal("round_closed", gettext_noop("No more bets."))


def _check_total(coup: Coup, total: int) -> None:
    low, high = coup.settings.min_stake, coup.settings.max_stake
    if not low <= total <= high:
        raise Refusal(
            "outside_limits",
            gettext_noop("That would make your stake %(total)s. It must be %(low)s to %(high)s."),
            total=as_decimal(total),
            low=as_decimal(low),
            high=as_decimal(high),
        )
