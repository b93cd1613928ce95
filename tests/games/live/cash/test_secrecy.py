"""A card that is not shown down reaches only its owner, even through a game that fails."""

import json
import random
import re
from itertools import count
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.login import PASSWORD_BACKEND
from accounts.models import StaffAction
from casino.files.kinds import EXPORTS
from core.refusals import Refusal
from games import log
from games.cards.card import DECK
from games.holdem.game import Holdem
from games.live import metrics
from games.live.protocol.messages import encode
from games.live.protocol.refusals import refused
from games.live.writer import halting
from games.live.writer.jobs import Look, Spectate, Tick
from games.models import Round, Table
from games.voiding import void_round
from nights.house.projecting import night_messages
from nights.models import Projector
from tests.support.cash import CashTable, stack_the_pack
from tests.support.commands import run
from tests.support.files import exported
from tests.support.holdem import holdem
from tests.support.house import Worker, guest, set_floor
from tests.support.nights import HOST

pytestmark = pytest.mark.own_database  # which gives the same ids again after a rollback

# A table for each. Ben speaks first, then Cai, whose cards are never shown, then Ana.
HANDS = {
    "showdown": ["call", "call", "check", "raise 2", "raise 49", "call", "fold"],
    "unopposed": ["fold", "call", "check", "raise 5", "fold"],
    "voided": ["raise 3", "call"],
    "running": ["call", "call", "check"],
}
FORM_TOKENS = re.compile(r'(name=\\?"(?:csrfmiddlewaretoken|once|key)\\?" value=\\?")[\w-]*')


def browser_of(caller):
    client = Client(raise_request_exception=False)
    client.force_login(caller.player.user, PASSWORD_BACKEND)
    return client


class TappedTable(CashTable):
    """Keeps all that each batch has for any socket, by the player's id or else under None."""

    tapped = None

    def commit(self, *jobs):
        news = super().commit(*jobs)
        if self.tapped is not None:
            self.tapped += self._addressed(news)
        return news

    def _addressed(self, news):
        for order, answer in news.answers:
            said = refused(order.command.id, answer) if isinstance(answer, Refusal) else answer
            yield order.caller.player.pk, encode(said)
        yield from ((each.player_id, each.text) for each in news.messages)
        yield from ((pk, encode(balance)) for (pk, _account), balance in news.balances.items())
        yield from ((look.caller.player.pk, encode(seen)) for look, seen in news.snapshots)
        yield from ((None, encode(seen)) for _spectate, seen in news.public_snapshots)

    def look_and_meddle(self, callers):
        """Everyone takes a snapshot, and is refused a raise and a top-up."""
        pk, wrong = self.table.pk, {"turn": self.hand.turn, "action": "raise", "amount": "999"}
        self.commit(
            *(self.order(caller, "act", **wrong) for caller in callers),
            *(self.order(caller, "insert", amount="999") for caller in callers),
            *(Look(pk, caller) for caller in callers),
            Spectate(pk, object()),
        )


class Evening:
    """Everything is the same each time that it is played, but for what is hidden."""

    def __init__(self, clock, staff):
        self.clock, self.staff, self.began = clock, staff, timezone.now()
        set_floor(*map(holdem, HANDS))
        self.callers = {name: guest(name, "1000") for name in ("Ana", "Ben", "Cai", "Watcher")}
        self.browsers = {name: browser_of(self.callers[name]) for name in ("Ana", "Cai", "Watcher")}
        self.projector = Projector.objects.create(table=Table.objects.get(slug="showdown"))

    def play(self, monkeypatch, caplog, hidden, undealt):
        """All that each reader received, and the rounds' secrets."""
        ids, secrets = count(), SimpleNamespace(token_bytes=random.Random(hidden).randbytes)
        monkeypatch.setattr("tests.support.house.new_id", lambda: f"command-{next(ids)}")
        monkeypatch.setattr("games.live.dealing.dealer.secrets", secrets)
        stack_the_pack(monkeypatch, hidden, "AS AD", "KS KD", rest=undealt)
        self.clock.move_to(self.began)
        caplog.clear()
        with transaction.atomic():
            tapped = [each for slug in HANDS for each in self._play_at(slug)]
            got = {
                name: [text for pk, text in tapped if pk in {None, caller.player.pk}]
                for name, caller in self.callers.items()
            }
            got["projector"] = [text for pk, text in tapped if pk is None] + self._projected()
            got["staff"] = [*self._in_the_back_office(), caplog.text]
            for name in ("Ana", "Watcher"):
                got[name] += self._on_pages(self.browsers[name])
            got["Cai"] += read(self.browsers["Cai"], ["/rounds/showdown-1/", "/history/hands.phhs"])
            rows = list(Round.objects.filter(table__slug__in=HANDS))
            proofs = {text: name for row in rows for text, name in self._proofs(row)}
            transaction.set_rollback(True)
        proof = re.compile(r"\b[0-9a-f]{32,64}\b")
        masked = {
            name: [proof.sub(lambda found: proofs.get(found[0], found[0]), text) for text in texts]
            for name, texts in got.items()
        }
        return masked, [row.secret for row in rows]

    def _play_at(self, slug):
        everyone = list(self.callers.values())
        table = TappedTable.at(slug, self.clock, dict.fromkeys(everyone[:3], "50"))
        table.tapped = []
        table.deal()
        for action in HANDS[slug]:
            table.look_and_meddle(everyone)
            table.act(action)
        table.restart()
        table.look_and_meddle(everyone)
        if slug == "voided":
            halting.halt(table.table.pk, RuntimeError())
            void_round(table.row, HOST)
            table.commit(*(Look(table.table.pk, caller) for caller in everyone))
        elif slug != "running":
            table.run_the_clock()
            table.look_and_meddle(everyone)
        return table.tapped

    def _proofs(self, row):
        """Only these may differ. The salts of the hidden cards are not among them."""
        pack, seen = log.empty(row.table, row).pack, {"AS", "AD", "KS", "KD"}
        yield pack.commitment, f"commitment of {row.id}"
        for at, card in enumerate(pack.cards):
            yield pack.seals[at], f"seal {at} of {row.id}"
            if card in seen or card in (row.record or {}).get("board", ()):
                yield pack.salts[at], f"salt {at} of {row.id}"

    def _on_pages(self, browser):
        paths = ["/", "/history/", "/history/hands.phhs", "/cashier/statement/", "/standings/"]
        paths += ["/own/?part=credit&part=at-stake", "/tables/running/"]
        paths += [
            f"/rounds/{slug}-1{end}"
            for slug in HANDS
            for end in ("/", ".json", ".phh", "/ending.json")
        ]
        return read(browser, paths)

    def _projected(self):
        return [
            json.dumps(night_messages()),
            *read(Client(), [f"/projector/{self.projector.token}/"]),
        ]

    def _in_the_back_office(self):
        cai = self.callers["Cai"].player.pk
        lists = ["games/round", "games/table", "cashier/transfer", "accounts/staffaction"]
        paths = ["/admin/", "/reports/earnings/", *(f"/admin/{each}/" for each in lists)]
        paths += [f"/admin/games/round/{slug}-1/change/" for slug in HANDS]
        paths += [
            f"/admin/games/round/showdown-1/change/?player={cai}",
            f"/admin/games/table/{Table.objects.get(slug='running').pk}/change/",
            f"/admin/accounts/player/{cai}/change/",
            "/rounds/unopposed-1/",
        ]
        audited, measured = run("audit"), metrics.registry.collect()
        assert audited.status == 0
        return [
            *read(self.staff, paths),
            *(exported(kind) for kind, export in EXPORTS.items() if not export.of_a_night),
            str(list(StaffAction.objects.values())),
            str([(each.name, each.labels) for metric in measured for each in metric.samples]),
            audited.out,
        ]


def read(browser, paths):
    pages = [browser.get(path) for path in paths]
    for path, page in zip(paths, pages, strict=True):
        may_be_closed = path.startswith(
            ("/rounds/running", "/rounds/voided-1/ending")
        ) or path.endswith(".phh")
        assert page.status_code == 200 or (may_be_closed and page.status_code == 404), path
    return [FORM_TOKENS.sub(r"\1", page.text) for page in pages]


def test_the_same_hands_with_other_hidden_cards_look_the_same(staff, clock, monkeypatch, caplog):
    evening = Evening(clock, staff)
    first, secrets = evening.play(monkeypatch, caplog, "5H 4D", DECK)
    second, others = evening.play(monkeypatch, caplog, "9S 9C", DECK[::-1])  # which would have won
    for reader in ("Ana", "Ben", "Watcher", "projector", "staff"):
        for one, other in zip(first[reader], second[reader], strict=True):
            assert one.splitlines() == other.splitlines(), reader
    his = [one for one, other in zip(first["Cai"], second["Cai"], strict=True) if one != other]
    for sign in ('"type":"hole"', '"type":"you"', '"type":"snapshot"', "<html", "variant = "):
        assert any(sign in text for text in his), sign
    everything = str([first, second])
    assert not any(secret in everything for secret in (*secrets, *others))


class TestAGameThatFails:
    @pytest.fixture
    def fail_in(self, monkeypatch):
        """Makes one of the game's methods raise an error that quotes Ana's cards."""

        def spoil(method, kind=ValueError, when=lambda *given: True):
            sound = getattr(Holdem, method)

            def spoilt(game, hand, *given):
                if not (hand.positions and when(*given)):
                    return sound(game, hand, *given)
                quote = "holding {} {}".format(*hand.hole(0))
                error = Refusal("differs", quote) if kind is Refusal else kind(quote)
                raise error from KeyError(quote)

            monkeypatch.setattr(Holdem, method, spoilt)

        yield spoil
        monkeypatch.undo()

    @pytest.fixture
    def table(self, house, clock, monkeypatch):
        stack_the_pack(monkeypatch, "AS AD", "KS KD")
        table = CashTable(clock, "50", "50")
        table.deal()
        table.act("call")
        return table

    def shown_to_staff(self, staff, table):
        paths = ["/admin/", "/admin/games/table/", "/admin/games/round/poker-1/change/"]
        paths += [f"/admin/games/table/{table.table.pk}/change/", "/admin/games/round/"]
        return "".join(read(staff, paths)) + str(run("audit"))

    def test_in_a_step(self, table, desk, staff, fail_in, caplog, monkeypatch):
        check = table.order(table.players[0], "act", turn=2, action="check")
        wheel = Worker("wheel")
        bet = wheel.order(table.players[1], "bet", spot="red", stake="1")
        monkeypatch.setattr(type(wheel.table.rules), "apply", lambda *given: 1 / 0)
        fail_in("apply")
        assert all(desk.errors(check, bet))  # in one batch, so that both are then tried alone
        shown = self.shown_to_staff(staff, table)
        assert "ValueError, whose text may show a hidden card" in caplog.text
        assert "ZeroDivisionError: division by zero" in caplog.text
        assert "ValueError" in shown
        assert "poker-1: Its moves cannot be replayed" in shown
        void_round(table.row, HOST)
        assert "holding AS" not in shown + caplog.text + str(desk.news)

    def test_in_a_replay_as_a_refusal(self, table, staff, fail_in):
        fail_in("apply", Refusal)
        shown = self.shown_to_staff(staff, table)
        assert "poker-1: Its moves cannot be replayed" in shown
        assert "holding AS" not in shown

    @pytest.mark.parametrize("is_public", [False, True])
    def test_in_a_view(self, table, desk, fail_in, caplog, is_public):
        fail_in("view", when=lambda viewer: is_public or viewer)
        desk.submit(Tick(table.table.pk))
        desk.submit(Look(table.table.pk, table.players[1]))
        desk.work()
        assert bool(table.fresh_table.fault) == is_public
        assert "ValueError, whose text may show a hidden card" in caplog.text
        assert "holding AS" not in caplog.text + str(desk.news)

    def test_on_a_page(self, table, staff, fail_in, caplog):
        table.act("raise 2", "fold")
        table.run_the_clock()
        fail_in("apply")
        browser, paths = browser_of(table.players[1]), ["/rounds/poker-1/", "/rounds/poker-1.phh"]
        pages = [browser.get(path) for path in (*paths, "/history/hands.phhs", "/history/")]
        assert pages[0].status_code == 500
        assert "ValueError, whose text may show a hidden card" in caplog.text
        shown = "".join(page.text for page in pages) + self.shown_to_staff(staff, table)
        assert "holding AS" not in shown + caplog.text
