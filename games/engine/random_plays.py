"""Random legal commands, for bots and tests: a game's own plays, and those of any table.

They go by a player's snapshot alone, so a bot on a socket can make them. On a fresh one they are
accepted, unless the player or the bank lacks the means.
"""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from core.money import format_amount, parse_amount
from games.engine.cash import CashGame
from games.engine.chance import Chance
from games.engine.commands import STAKE_STEP, Wager
from games.engine.game import BETTING, AnyGame, Game, Json, Style
from games.engine.machine import MachineGame

Option = TypeVar("Option")

STAKES_INSERTED = 10  # so many usual stakes, each time that a machine is fed


def has_plays(game: AnyGame) -> bool:
    return type(game).random_play is not Game.random_play


def random_command(game: AnyGame, seen: Json, style: Style, chance: Chance) -> Json | None:
    """All of a command but its `id`, or None if the player lets this moment pass."""
    if has_plays(game) and isinstance(game, CashGame):
        return _at_a_cash_table(game, seen, style, chance)
    if not has_plays(game) or seen["round"] is None or seen.get("stopped"):
        return None
    play = game.random_play(seen, style, chance)
    is_wager = play is not None and issubclass(game.commands[play["type"]], Wager)
    if play and is_wager and not style.is_sensible and one_in(2, chance):
        play |= {"seed": f"s{chance.below(10_000)}"}
    if isinstance(game, MachineGame):
        command = _at_a_machine(play, seen, style, chance)
    else:
        has_room = game.seats is None or seen["you"]["seated"] or is_wager
        command = _at_a_table(play, seen, style, chance, has_room=has_room)
    return command and command | {"round": seen["round"]}


def _at_a_machine(play: Json | None, seen: Json, style: Style, chance: Chance) -> Json | None:
    insert = {"type": "insert", "amount": format_amount(style.usual_stake * STAKES_INSERTED)}
    if not style.is_sensible and one_in(5, chance):
        return pick([insert, {"type": "collect"}, {"type": "sit"}, {"type": "leave"}], chance)
    return play or (insert if seen["phase"] == BETTING else None)


def _at_a_table(
    play: Json | None, seen: Json, style: Style, chance: Chance, *, has_room: bool
) -> Json | None:
    if style.is_sensible:
        return play
    if one_in(8, chance):
        return {"type": pick(["sit", "leave"], chance) if has_room else "leave"}
    you = seen["you"]
    may_be_ready = seen["phase"] == BETTING and you["seated"] and not you["ready"]
    return {"type": "ready"} if may_be_ready and (not play or one_in(4, chance)) else play


def _at_a_cash_table(game: AnyGame, seen: Json, style: Style, chance: Chance) -> Json | None:
    you, settings = seen["you"], seen["settings"]
    if seen["round"] and (play := game.random_play(seen, style, chance)):
        return play | {"round": seen["round"]}
    if seen["phase"] == "closed" or seen["last_orders"] or seen.get("closing"):
        return None
    if not you["seated"] and seen["seats"]["count"] >= settings["seats"]:
        return None
    if not style.is_sensible and one_in(12, chance):
        return {"type": pick(["leave", "sit_out"] if you["seated"] else ["sit"], chance)}
    if you["sitting_out"]:
        return {"type": "sit_in"}
    if you["in_hand"] or not (amount := _buy_in(seen, style, chance)):
        return None
    return {"type": "insert", "amount": format_amount(amount)}


def _buy_in(seen: Json, style: Style, chance: Chance) -> int:
    """Or a top-up, once the stack is below the smallest."""
    least, most = (parse_amount(seen["settings"][limit]) for limit in ("min_buy_in", "max_buy_in"))
    stack = parse_amount(seen["you"]["stack"], allow_zero=True)
    if stack >= least or (stack and not one_in(3, chance)):
        return 0
    extra = 2 * least if style.is_sensible else chance.below(least + 1)
    return min(least + extra, most) - stack


# For the games' own plays


def pick(options: Sequence[Option], chance: Chance) -> Option:
    return options[chance.below(len(options))]


def one_in(times: int, chance: Chance) -> bool:
    return chance.below(times) == 0


def any_stake(style: Style, chance: Chance) -> int:
    """Up to twice the usual one."""
    return STAKE_STEP * chance.below(2 * style.usual_stake // STAKE_STEP + 1)


def within_limits(seen: Json, stake: int, beside: Iterable[Json] = ()) -> str | None:
    """The nearest stake that the table takes, if those bets of the player's leave room for one."""
    least, most = (parse_amount(seen["settings"][limit]) for limit in ("min_stake", "max_stake"))
    room = most - sum(parse_amount(bet["stake"]) for bet in beside)
    return format_amount(min(max(stake, least), room)) if room >= least else None


def any_withdrawal(bets: Sequence[Json], chance: Chance) -> Json:
    return {"type": "withdraw", "bet": pick(bets, chance)["id"]}


def own_turn(seen: Json) -> Json | None:
    own = (turn for turn in seen.get("turns", ()) if turn["player"] == seen["you"]["player"])
    return next(own, None)
