"""Moves a live hand on, by a deal or a decision, and tells the table what happens."""

from dataclasses import replace
from typing import Any, Literal

from core.money import format_amount
from games.engine.chance import Chance
from games.engine.game import Clock, Guest, Result, Step
from games.holdem import views
from games.holdem.betting import RIVER, STREETS, Betting, Decision, Verb, blind_positions
from games.holdem.dealing import BOARD_BY_STREET, DealtPositions
from games.holdem.hand import PokerHand
from games.holdem.pace import AWAY_SECONDS, Pace
from games.holdem.pots import pots_of, unmatched
from games.holdem.ranking import strength
from games.holdem.shapes import HandEvent, HoleEvent, TakerView


def deal(hand: PokerHand, chance: Chance) -> Step[PokerHand]:
    settings, stacks = hand.settings, [entrant.stack for entrant in hand.entrants]
    betting = Betting.begin(stacks, settings.small_blind, settings.big_blind)
    hand = replace(hand, positions=DealtPositions.drawn(len(stacks), chance))
    croupier = HoldemCroupier(hand, betting)
    croupier.post_blinds()
    holes = tuple(
        (entrant.guest, HoleEvent(type="hole", **views.own_cards(hand, at)))
        for at, entrant in enumerate(hand.entrants)
    )
    return replace(croupier.play_on(), private=holes)


def take(hand: PokerHand, decision: Decision, *, by_clock: bool = False) -> Step[PokerHand]:
    assert hand.betting
    croupier = HoldemCroupier(hand, hand.betting)
    croupier.take(decision, by_clock=by_clock)
    return croupier.play_on()


class HoldemCroupier:
    """Works on one step. The hand that it was given stays as it was."""

    def __init__(self, hand: PokerHand, betting: Betting) -> None:
        self._before, self._hand, self._betting = hand, hand, betting
        self._news: list[HandEvent] = []
        self._back: dict[int, int] = {}

    def post_blinds(self) -> None:
        small, big = blind_positions(len(self._hand.entrants))
        self._tell_blind(small, "small")
        self._tell_blind(big, "big")
        self._news.append({"type": "dealt", "seconds": self._pace(Pace.DEAL)})

    def take(self, decision: Decision, *, by_clock: bool) -> None:
        hand, before, at = self._hand, self._betting, self._betting.speaker
        assert at is not None
        self._betting, speaker = before.after(decision), {hand.entrants[at].guest}
        self._change(
            decisions=(*hand.decisions, decision),
            away=hand.away | speaker if by_clock else hand.away - speaker,
            timed_out=hand.timed_out | speaker if by_clock else hand.timed_out,
        )
        self._news.append(
            {
                "type": "choice",
                **views.player_at(hand, at),
                "action": decision.verb,
                "opens": decision.verb is Verb.RAISE and not before.price,
                "bet": format_amount(self._betting.players[at].bet),
                "stack": self._stack(at),
                "by_clock": by_clock,
                "seconds": self._pace(Pace.CHOICE),
            }
        )

    def play_on(self) -> Step[PokerHand]:
        """To the next turn, or to the end of the hand."""
        if self._betting.is_over:
            self._finish()
        elif self._betting.speaker is None:
            self._gather()
            self._betting = self._betting.on_the_next_street()
            self._deal_street(self._betting.street, Pace.STREET)
        showing = round(sum(event["seconds"] for event in self._news), 3)
        account = (*self._hand.account, *self._news)
        self._change(betting=self._betting, account=account, clock=self._clock(showing))
        return Step(
            self._hand,
            events=tuple(self._news),
            result=self._result(showing) if self._hand.won else None,
            staked_by=self._stakes_moved(),
        )

    def _finish(self) -> None:
        self._back = unmatched(self._betting.players)
        for at, amount in self._back.items():
            self._news.append(
                {
                    "type": "unmatched",
                    **views.player_at(self._hand, at),
                    "amount": format_amount(amount),
                    "stack": self._stack(at),
                    "seconds": self._pace(Pace.CHIPS),
                }
            )
        self._gather()
        still_in = self._betting.still_in
        self._award(self._show_down(still_in) if len(still_in) > 1 else {still_in[0]: 0})

    def _show_down(self, still_in: list[int]) -> dict[int, int]:
        """The hands go face up before the rest of the board comes. Give each one's strength."""
        self._change(shown=tuple(still_in))
        for at in still_in:
            self._news.append(
                {
                    "type": "shown",
                    **views.player_at(self._hand, at),
                    "cards": [*map(str, self._hand.hole(at))],
                    "seconds": self._pace(Pace.SHOWING),
                }
            )
        for street in range(self._betting.street + 1, RIVER + 1):
            self._deal_street(street, Pace.ALL_IN_STREET)
        return {at: strength(self._hand.holding(at).cards) for at in still_in}

    def _award(self, strengths: dict[int, int]) -> None:
        """The side pots first, as at a real table."""
        for number, pot in reversed(list(enumerate(pots_of(self._betting.players)))):
            takers: list[TakerView] = []
            for at, amount in pot.shared(strengths).items():
                self._change(won={**self._hand.won, at: self._hand.won.get(at, 0) + amount})
                taker = views.player_at(self._hand, at)
                takers.append({**taker, "amount": format_amount(amount), "stack": self._stack(at)})
            self._news.append(
                {
                    "type": "awarded",
                    "pot": number,
                    "amount": format_amount(pot.amount),
                    "takers": takers,
                    "seconds": self._pace(Pace.AWARD if self._hand.shown else Pace.CHIPS),
                }
            )

    def _gather(self) -> None:
        if any(player.bet for player in self._betting.players):
            self._betting = self._betting.gathered()
            pots = views.pots(self._hand, self._betting)
            self._news.append({"type": "gathered", "pots": pots, "seconds": self._pace(Pace.CHIPS)})

    def _deal_street(self, street: int, pace: Pace) -> None:
        out = self._hand.board_out
        self._change(board_out=BOARD_BY_STREET[street])
        cards, seconds = [*map(str, self._hand.board[out:])], self._pace(pace)
        self._news.append(
            {"type": "board", "street": STREETS[street], "cards": cards, "seconds": seconds}
        )

    def _tell_blind(self, at: int, blind: Literal["small", "big"]) -> None:
        self._news.append(
            {
                "type": "blind",
                **views.player_at(self._hand, at),
                "blind": blind,
                "bet": format_amount(self._betting.players[at].bet),
                "stack": self._stack(at),
                "seconds": self._pace(Pace.BLIND),
            }
        )

    def _clock(self, showing: float) -> Clock | None:
        """It is set as a turn begins, so that no coming and going can stretch it."""
        hand, at = self._hand, self._betting.speaker
        if at is None:
            return None
        seconds = hand.settings.turn_seconds
        if hand.entrants[at].guest in hand.away:
            seconds = min(seconds, AWAY_SECONDS)
        return Clock(f"turn-{hand.turn}", round(showing + seconds, 3))

    def _stakes_moved(self) -> dict[Guest, int]:
        before, moved = self._before.betting, {}
        for at, player in enumerate(self._betting.players):
            earlier = before.players[at].put_in if before else 0
            if amount := player.put_in - earlier - self._back.get(at, 0):
                moved[self._hand.entrants[at].guest] = amount
        return moved

    def _result(self, showing: float) -> Result:
        hand = self._hand
        _small, big = blind_positions(len(hand.entrants))
        return Result(
            returned={hand.entrants[at].guest: amount for at, amount in hand.won.items()},
            headline=views.headline(hand),
            reveal_seconds=showing,
            pause_seconds=showing + hand.settings.result_seconds,
            timed_out=hand.timed_out,
            memory={"big_blind": hand.entrants[big].seat},
        )

    def _stack(self, at: int) -> str:
        left = self._betting.players[at].stack
        return format_amount(left + self._back.get(at, 0) + self._hand.won.get(at, 0))

    def _pace(self, pace: Pace) -> float:
        return pace.at(self._hand.settings)

    def _change(self, **fields: Any) -> None:
        self._hand = replace(self._hand, **fields)
