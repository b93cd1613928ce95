"""Stakes that go from round to round carry no old nickname with them."""

import json

from accounts.keeping import keep_account
from accounts.socket_auth import SocketLogin
from casino.actions.erasing import erase
from games.models import Event, Share
from tests.support.house import Worker, guest
from tests.support.nights import HOST
from tests.support.standing import check_the_books


def rename(caller, nickname):
    kept = keep_account(caller.player, nickname, caller.player.user.password)
    caller.login = SocketLogin.of(kept, caller.login.session_key)


def test_erasing_a_player_who_sends_a_seed_at_every_roll(dice, ana):
    is_paused, pau = bool(dice.row.finished_at), guest("Pau")
    dice.roll(ana, 3, 3)  # which names her among the winners
    if not is_paused:
        dice.go_on()
        dice.do(ana, "seed", seed="hers")
    dice.tick()
    erase(ana.player, HOST)
    dice.heard.clear()
    seen = [dice.snapshot(pau), dice.snapshot(pau)]
    dice.go_on()
    assert (ana.chips, dice.escrow) == (102_00, 10_00)
    dice.play_out()
    seen += [each for each in dice.heard if each["to"] != ana.player.pk]
    assert '"Ana"' not in json.dumps(seen)
    assert not Event.objects.filter(text__contains='"Ana"').exists()
    assert ana.chips == 98_00 + sum(Share.objects.values_list("net", flat=True))


def test_erasing_a_player_whose_first_bet_is_in_this_round(paused):
    pau = guest("Pau")
    paused.go_on()
    assert not paused.bet(pau, come="5")
    erase(pau.player, HOST)
    paused.tick()
    assert pau.chips == 98_00


def test_a_new_nickname_keeps_the_bets_and_the_dice(paused, ana):
    rename(ana, "Anna")
    paused.go_on()
    assert paused.snapshot(ana)["view"]["shooter"] == "Anna"
    paused.roll(ana, 2, 2)
    assert paused.events("settled")[-1]["winners"] == [{"player": "Anna", "net": "10.00"}]
    assert ana.chips == 96_00


def test_and_at_roulette(ana, clock):
    wheel = Worker("wheel")
    first = wheel.do(ana, "bet", spot="red", stake="5", seed=wheel.seed_for_pocket(1))["id"]
    rename(ana, "Anna")
    wheel.do(ana, "bet", spot="odd", stake="3", seed="too-late")
    wheel.do(ana, "withdraw", bet=first)
    wheel.do(ana, "ready")
    assert (ana.chips, Share.objects.get().staked) == (101_00, 3_00)
    check_the_books()
