"""Who is told what: private events, and what a finished round discloses."""

import pytest

from games.engine.game import Step
from games.engine.sealing import SealedGame
from games.holdem.game import Holdem
from tests.games.engine.test_rounds import ANA, BO, Scripted, opened
from tests.games.holdem.hands import GUESTS, HOLDEM, dealt


def test_a_step_has_no_private_events_unless_it_says_so():
    assert Step(None, 10, ({"type": "seen"},)).private == ()


def test_a_private_event_comes_out_of_a_round_with_its_player_and_apart_from_the_public_ones():
    state, whisper = opened(), (BO, {"type": "whisper"})
    state.game.next = lambda chance: Step(None, events=({"type": "shout"},), private=(whisper,))
    _after, step = state.after_time_up()
    assert (step.events, step.private) == (({"type": "shout"},), (whisper,))


def test_a_game_discloses_a_players_whole_view_unless_it_says_otherwise():
    class Viewed(Scripted):
        def view(self, state, viewer):
            return {"of": viewer}

    assert Viewed().disclosed(None, ANA) == {"of": ANA}


def test_a_game_with_a_sealed_deal_must_say():
    class Silent(Holdem):
        disclosed = SealedGame.disclosed

    with pytest.raises(TypeError, match="disclosed"):
        Silent()


def test_holdem_discloses_only_the_hands_that_were_shown_down():
    live = dealt(9_00, 9_00, 9_00).act("raise 9, fold, call")
    folded, shown = (HOLDEM.disclosed(live.hand, GUESTS[seat]) for seat in (1, 2))
    assert (folded, shown) == ({"position": 0}, live.view(2))
    assert "cards" in live.view(1).keys() & shown.keys()
