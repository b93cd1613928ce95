import daphne.server  # noqa: F401  (installs the reactor)
from twisted.internet import reactor

from casino.serving.timers import keep_timers_steady


def test_daphnes_timers_do_not_follow_the_wall_clock(clock, monkeypatch):
    monkeypatch.setattr(reactor, "seconds", reactor.seconds)  # so that it is put back
    keep_timers_steady()
    timer = reactor.callLater(60, print)
    clock.shift(-3600)
    left = timer.getTime() - reactor.seconds()
    timer.cancel()
    assert 50 < left <= 60
