"""One casino, its bots, and a series of faults with the checks after each."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import cached_property
from random import Random

import pytest

from games.engine.cash import FEWEST_PLAYERS
from tests.faults import night, stored
from tests.faults.account import Account
from tests.faults.amounts import STANDING
from tests.faults.bots import Bot
from tests.faults.cash import Followed
from tests.faults.checks import WRONG, Finding, findings
from tests.faults.figures import Figures
from tests.faults.floor import COMMON_PHASES, SHORTEST_CLOCK, common_phases
from tests.faults.shopper import Shopper
from tests.support.plays import MOST_ROUNDS_TO_WIND_DOWN, is_cash, is_sealed, playable

PATIENCE = 60
AIMING_SECONDS = 40
BOTS_AT_A_TABLE = 2
BOTS_AT_A_CASH_TABLE = 3  # for side pots


class Failed(Exception):
    def __init__(self, *found):
        super().__init__(*found)
        self.findings = found


class Trial:
    def __init__(self, setup, seed, say=lambda progress: None, stopping=None):
        self._stopping = stopping or threading.Event()
        self.setup, self.random, self.say = setup, Random(f"{seed} {setup.name}"), say
        self.figures = Figures()
        self.bots, self.actors, self.desk = [], [], None
        self._repaired_at = None
        self._interrupted = []  # at each kill: a bot, its hand, and how often it had been retold

    def run(self, faults):
        """It stops at the first fault after which anything is wrong."""
        doing = "opening"
        try:
            self._open()
            for number, fault in enumerate(faults, 1):
                doing, began = f"fault {number} of {len(faults)} ({fault.name})", time.monotonic()
                self._undergo(fault)
                recovery, taken = self.figures.recoveries[-1], time.monotonic() - began
                self.say(f"{doing}: recovered in {recovery:.1f} s, all checked in {taken:.1f} s")
            doing = "closing"
            self._end_the_night()
            self._audit()
        except Failed as failure:
            self._fail(doing, failure.findings)
        # Such as a server that does not start again, or one that is not installed.
        except (Exception, pytest.skip.Exception) as error:
            self._fail(doing, [Finding(WRONG, repr(error))])
        finally:
            self._close()
        return self.figures

    def wait_for(self, what, condition, detail=lambda: "", every=0.03):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self._hear_complaints()
            if time.monotonic() > deadline:
                raise Failed(Finding(WRONG, f"waited {PATIENCE} s for {what} {detail()}"))
            time.sleep(every)

    def set_playing(self, is_playing):
        for actor in self.actors:
            actor.is_playing = is_playing

    def aim(self):
        """Wait for a phase in which no kill has fallen yet, if there is one."""
        hit, seen = self.figures.phases, set().union(*(bot.situations_seen for bot in self.bots))
        missing = [each for each in (*common_phases(), *sorted(seen)) if each not in hit]
        has_turns = any("act" in g.commands and not is_cash(g) for g in playable().values())

        def is_in_sight():
            if has_turns and not _in_mid_play(hit):  # first, since a short run kills only once
                return _in_mid_play(self._situations())
            return not missing or missing[0] in self._situations()

        def has_stakes_standing():
            is_wanted = self.lacks_a_kill_with_stakes_standing()
            return not is_wanted or stored.stakes_standing(self.setup.query)

        def has_cards_out():
            return not self.lacks_a_kill_with_cards_out() or any(b.hand_held for b in self.bots)

        deadline, aims = time.monotonic() + AIMING_SECONDS, (has_cards_out, has_stakes_standing)
        while not (is_in_sight() and all(aim() for aim in aims)) and time.monotonic() < deadline:
            time.sleep(0.005)

    def lacks_a_kill_with_cards_out(self):
        return any(map(is_sealed, playable().values())) and not self._interrupted

    def lacks_a_kill_with_stakes_standing(self):
        return any(bot.remembers for bot in self.bots) and not self.figures.standing["kills"]

    def wait_for_a_clock(self):
        def is_running():
            return any(bot.has_clock and bot.phase != "settled" for bot in self.bots)

        self.wait_for("a clock to run", is_running, self._situations)

    def check_nobody_was_rushed(self, since, after_move):
        """Every clock started afresh at that moment, or later."""
        soonest = since + timedelta(seconds=SHORTEST_CLOCK)
        for moment in stored.times_up(self.setup.query, after_move):
            if since <= moment < soonest:
                raise Failed(Finding(WRONG, f"a clock ran out {moment - since} after the fault"))

    @cached_property
    def witness(self):
        """A guest who does not play."""
        return self.setup.casino.guest("Witness")

    def note_phases(self):
        """The phases that the server was killed in, by all that it had sent."""
        self._wait_for_all("the sockets to drop", self.bots, lambda bot: not bot.is_connected)
        self.figures.phases.update(self._situations())
        self.figures.standing["kills"] += bool(stored.stakes_standing(self.setup.query))
        unfinished = stored.unfinished_rounds(self.setup.query)
        self._interrupted += [
            (bot, bot.hand_held, len(bot.told_cards_again))
            for bot in self.bots
            if bot.hand_held in unfinished
        ]
        self._check_the_seats()

    def keep_sockets(self):
        """Before an outage, so that every bot is there to be told of it."""
        for bot in self.bots:
            bot.allow_hanging_up(False)
        self._wait_for_all("every bot to connect", self.bots, lambda bot: bot.is_connected)

    def sit_out_outage(self, seconds=0, must_be_told=True):
        """The database takes no writes. Players must be told so, and nothing acknowledged."""
        began = time.monotonic()
        for actor in self.actors:
            actor.ask_for_probe()
        if must_be_told:
            self._wait_for_all(
                "word of the outage", self.actors, lambda a: a.knows_of_outage(began)
            )
        time.sleep(max(0, began + seconds - time.monotonic()))
        for account in self._accounts():
            for entry in list(account.entries.values()):
                if entry.first_sent > began and entry.acknowledged:
                    raise Failed(Finding(WRONG, f"{entry} was acknowledged with no database"))
        self.repairing()

    def repairing(self):
        """The fault's cause ends now. Half the time, the tables must finish without the bots."""
        self._repaired_at = time.monotonic()
        self.set_playing(self.random.random() < 0.5)

    def prove_play(self):
        """Wait until every bot, and the cashier, has had a new command acknowledged."""
        for actor in self.actors:
            actor.ask_for_probe()
        self._wait_for_all("an ack", self.actors, lambda a: a.probe and a.probe.acknowledged)

    def recover(self):
        if self._repaired_at:
            self.prove_play()
            self.figures.recoveries.append(time.monotonic() - self._repaired_at)
            self._repaired_at = None

    def come_to_rest(self):
        self._stop_playing(standing_up=self.bots)
        self._wind_down("stranded stakes and stacks", lambda: not self._in_play())

    def _stop_playing(self, standing_up):
        self.set_playing(False)
        for bot in standing_up:
            bot.stand_up()
        self._wait_for_all("answers", self.actors, lambda actor: actor.is_at_rest())

    def _wind_down(self, what, is_done):
        """Standing stakes may need any number of rounds, so each gets its own patience."""

        def has_gone_on():
            return stored.rounds_finished(self.setup.query) != before or is_done()

        for _ in range(MOST_ROUNDS_TO_WIND_DOWN):
            before = stored.rounds_finished(self.setup.query)
            if is_done():
                return
            self.wait_for(what, has_gone_on, self._in_play, every=0.2)
        raise Failed(Finding(WRONG, f"waited many rounds for {what} {self._in_play()}"))

    def _in_play(self):
        """In this order: stakes become stacks again, and a night's end leaves an undealt hand."""
        query = self.setup.query
        return stored.stakes_in_play(query) or stored.stacks(query) or stored.open_hands(query)

    def _check_the_seats(self):
        if unseated := stored.stacks(self.setup.query, without_a_seat=True):
            raise Failed(Finding(WRONG, f"these stacks have no seat: {unseated}"))

    def _open(self):
        self.setup.open()

        for game in playable().values():
            for seat in range(1, 1 + (BOTS_AT_A_CASH_TABLE if is_cash(game) else BOTS_AT_A_TABLE)):
                name = f"Bot{len(self.bots) + 1}"
                visitor = self.setup.casino.guest(name)
                account = Account(name, game.name)
                self.bots.append(Bot(account, Random(self.random.random()), visitor, game, seat))
        shopper = Shopper(Random(self.random.random()), [*self.bots])
        for bot in self.bots:
            shopper.buy(bot, 100_000_00)
        self._open_the_night()
        self.actors = [*self.bots, shopper, self.desk]
        for actor in self.actors:
            actor.start()
        self.come_to_rest()

    def _open_the_night(self):
        self.desk = night.Desk(Random(self.random.random()), self.setup.casino, self.setup.shell)
        self.desk.open_the_night()
        for game in playable().values():
            for _ in range(FEWEST_PLAYERS if is_cash(game) else 1):
                account = Account(f"Bot{len(self.bots) + 1}", game.name, is_at_night=True)
                visitor, table = self.desk.admit(account), f"{night.SLUG}-{game.name}"
                dice = Random(self.random.random())
                self.bots.append(Bot(account, dice, visitor, game, 1, table))

    def _end_the_night(self):
        """With a kill just after last orders, while its last rounds are still being played."""
        if remembering := [bot for bot in self.bots if bot.remembers]:
            self._let_play_alone(remembering)
            done = self._done_about_standing_stakes
            self.wait_for(
                "all that can befall a standing stake", lambda: all(done().values()), done
            )
        if at_cash_tables := [bot for bot in self.bots if bot.is_cash]:
            self._let_play_alone(at_cash_tables)
            self.wait_for("a hand at each cash table, and a showdown", self._has_played_hands)
        self.set_playing(True)
        self.wait_for("a stake at the night", lambda: any(map(_has_a_stake_at_night, self.bots)))
        self._stop_playing(standing_up=[bot for bot in self.bots if not bot.account.is_at_night])
        for actor in self.actors:
            actor.leave()
        for actor in self.actors:
            actor.join()
        self.desk.as_the_host("last_orders")
        self.setup.kill()
        self.setup.start()
        self._wind_down("the night to end", lambda: stored.night_is_over(self.setup.query))
        self.come_to_rest()
        for account in self.desk.accounts:
            account.has_seen_the_end = True
        held = self._check_the_books()
        disagreements = self.desk.disagreements_at_the_end(self._accounts(), held)
        if found := [Finding(WRONG, each) for each in disagreements]:
            raise Failed(*found)
        self._count_the_hands(Followed(self._accounts(), held).hands)

    def _let_play_alone(self, bots):
        """With all at play on a busy machine, an answer may take longer than a table's clock."""
        for actor in self.actors:
            actor.is_playing = actor in bots

    def _has_played_hands(self):
        told = [(b.table, r) for b in self.bots if b.is_cash for r in [*b.account.results.values()]]
        is_everywhere = {table for table, _ in told} == {b.table for b in self.bots if b.is_cash}
        return is_everywhere and any(result["best"] for _table, result in told)

    def _count_the_hands(self, hands):
        """By now each is known to have kept its cards, and every acknowledged action."""
        for hand in (each for each in hands.values() if not each.is_void):
            self.figures.hands.update(
                {
                    "settled": 1,
                    "actions": len(hand.actions) - hand.timeouts,
                    "showdowns": int(bool(hand.shown)),
                    "side pots": hand.pots - 1,
                    "timeouts": hand.timeouts,
                }
            )
        killed = {name for _bot, name, _told in self._interrupted}
        retold = {
            name for bot, name, told in self._interrupted if name in bot.told_cards_again[told:]
        }
        self.figures.hands["killed with cards out"] = len(killed & hands.keys())
        self.figures.hands["told again after a kill"] = len(retold)

    def _done_about_standing_stakes(self):
        accounts = [bot.account for bot in self.bots if bot.remembers]
        withdrawals = [each for account in accounts for each in account.acknowledged("withdraw")]
        return {
            "releases": sum(len(account.releases) for account in accounts),
            "seeds": sum(len(account.acknowledged("seed")) for account in accounts),
            "withdrawals by spot": sum("spot" in each for each in withdrawals),
        }

    def _undergo(self, fault):
        for bot in self.bots:
            bot.allow_hanging_up(True)
        self.set_playing(True)
        self.prove_play()
        time.sleep(self.random.uniform(0.3, 1.5))
        self.figures.faults[f"{self.setup.name}: {fault.name}"] += 1
        fault.cause(self)
        self.recover()
        self._check_the_seats()
        if self.bots[0].is_playing:
            time.sleep(self.random.uniform(0.2, 0.6))
        with ThreadPoolExecutor(1) as beside:  # while the last rounds are played out
            audit = beside.submit(self._audit)
            self.come_to_rest()
            self._check()
            audit.result()

    def _audit(self):
        if (audit := self.setup.shell.run("audit")).returncode:
            raise Failed(Finding(WRONG, f"casino audit: {audit.stdout}{audit.stderr}"))

    def _accounts(self):
        of_the_house = [bot.account for bot in self.bots if not bot.account.is_at_night]
        return of_the_house + (self.desk.accounts if self.desk else [])

    def _check_the_books(self):
        held = stored.Stored.read(self.setup.query)
        self.figures.rounds_settled = len(held.records)
        moved = [each for own in held.movements.values() for each in own]
        self.figures.standing["carried over"] = sum(each.kind == STANDING for each in moved)
        if found := findings(self._accounts(), held):
            raise Failed(*found)
        return held

    def _check(self):
        held = self._check_the_books()
        if "has been silent" in self.setup.casino.output:
            raise Failed(Finding(WRONG, "a worker that was running was taken for frozen"))

        def behind():
            latest = stored.latest_events(self.setup.query)
            return [
                f"{bot.name}: {lag}"
                for bot in self.bots
                if (lag := bot.lag(latest[bot.table], held.balances[bot.name]["chips"]))
            ]

        self.wait_for("the bots to catch up", lambda: not behind(), behind)
        self._wait_for_all("new rounds", self.bots, lambda bot: bot.phase == bot.idle_phase)
        self._hear_complaints()

    def _situations(self):
        """Each table's phase, by the bot that has heard most of it."""
        by_seq = sorted(self.bots, key=lambda bot: bot.seq)
        return list({bot.table: bot.situation for bot in by_seq}.values())

    def _wait_for_all(self, what, actors, condition):
        def late():
            return [actor.name for actor in actors if not condition(actor)]

        self.wait_for(what, lambda: not late(), late)

    def _hear_complaints(self):
        if self._stopping.is_set():
            raise Failed(Finding(WRONG, "interrupted"))
        if complaints := [each for actor in self.actors for each in actor.complaints]:
            raise Failed(*(Finding(WRONG, each) for each in complaints))

    def _fail(self, doing, found):
        self.say(f"{doing}: {'interrupted' if self._stopping.is_set() else 'FAILED'}")
        self.figures.findings += [
            Finding(kind, f"{self.setup.name}, {doing}: {text}") for kind, text in found
        ]

    def _close(self):
        for actor in self.actors:
            actor.leave()
        self.setup.kill()
        for actor in self.actors:
            actor.join()
        self.setup.close()
        self.figures.commands = sum((actor.tally for actor in self.actors), Counter())
        self.figures.standing.update(self._done_about_standing_stakes())
        for bot in self.bots:
            self.figures.phases_seen.update(bot.situations_seen)
        for account in self._accounts():
            for entry in account.entries.values():
                if entry.is_answered:
                    self.figures.commands["acknowledged" if entry.acknowledged else "refused"] += 1
                    self.figures.commands[entry.command["type"]] += 1


def _has_a_stake_at_night(bot):
    return bot.account.is_at_night and bot.page.seen["you"]["staked"] != "0.00"


def _in_mid_play(situations):
    """Cash tables nearly always are, and must not stand in for the rest."""
    games = playable()
    return any(phase not in COMMON_PHASES and not is_cash(games[g]) for g, phase in situations)
