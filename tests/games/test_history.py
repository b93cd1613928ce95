import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts import door
from accounts.login import PASSWORD_BACKEND
from accounts.models import Presence
from cashier.counter import buy_chips, cash_out
from cashier.ledger import open_ledger
from cashier.models import BANK, OWNER, Transfer
from games.history.chart import COLUMNS, FortuneChart
from games.history.fortune import fortune_of
from games.history.rounds import PAGE_ROUNDS
from games.models import Round, Share, Table
from tests.support.house import Worker, guest, new_id, presence


@pytest.fixture
def ana(house, client):
    caller = guest("Ana")
    client.force_login(caller.player.user, PASSWORD_BACKEND)
    return caller


def spin(table, caller, stake, pocket):
    """A bet on 17, whose result is still to be shown."""
    table.do(caller, "bet", spot="17", stake=stake, seed=table.seed_for_pocket(pocket))
    table.do(caller, "ready")


def fortune(caller):
    caller.player.refresh_from_db()
    return fortune_of(caller.player, timezone.now())


def levels(caller):
    return [moment.chips for moment in fortune(caller).moments]


def listed(page):
    return re.findall(r'href="/rounds/([\w-]+)/#check"', page.text)


def add_rounds(player, nets, clock):
    """Finished rounds from now on, three to a second, so that some share their moment."""
    table, now = Table.objects.get(slug="wheel"), timezone.now()
    common = {"table": table, "settings": table.settings, "opened_at": now, "finished_at": now}
    rounds = Round.objects.bulk_create(
        Round(id=f"past-{n}", number=n, headline={"pocket": "5"}, **common)
        for n in range(len(nets))
    )
    Share.objects.bulk_create(
        Share(round=row, player=player, reveal_at=now + timedelta(0, n // 3), staked=1_00, net=net)
        for n, (row, net) in enumerate(zip(rounds, nets, strict=True))
    )
    with open_ledger() as ledger:  # which gives them their order
        for row in rounds:
            ledger.post(Transfer.Kind.CAPITAL, OWNER, BANK, 1, key=row.id, round_id=row.id)
    clock.shift(len(nets) // 3)


def test_the_history_lists_ones_own_rounds_of_every_game_newest_first(client, ana, clock):
    spin(Worker("wheel"), ana, "2", pocket=17)
    spin(Worker("european"), guest("Ben"), "1", pocket=5)
    clock.shift(10)
    cards = Worker("twenty-one")
    cards.do(ana, "bet", stake="3")
    cards.do(ana, "ready")
    clock.shift(60)
    cards.tick()
    clock.shift(10)
    machine = Worker("harvest")
    machine.do(ana, "insert", amount="5")
    own = machine.snapshot(ana)["round"]
    machine.do(ana, "play", round=own)
    clock.shift(10)

    page = client.get("/history/")
    assert listed(page) == [own, "twenty-one-1", "wheel-1"]
    assert all(shown in page.text for shown in ("House roulette", 'black">17<', "2.00", "+72.00"))
    total = Round.objects.get(pk="twenty-one-1").headline["croupier"]["total"]
    assert re.search(rf"final-total[^>]*>{total}<", page.text)
    assert (
        re.findall(r"fruits/(\w+)\.svg", page.text) == Round.objects.get(pk=own).record["plays"][0]
    )


def test_nothing_on_the_page_tells_a_result_before_it_is_shown(client, ana, clock):
    spin(Worker("wheel"), ana, "2", pocket=17)
    page = client.get("/history/")
    assert (listed(page), levels(ana)) == ([], [0, 98_00])
    assert "<span data-chips>96.00<" in page.text
    assert "170.00" not in page.text
    clock.shift(5)
    page = client.get("/history/")
    assert (listed(page), levels(ana)) == (["wheel-1"], [0, 98_00, 170_00])
    assert "<span data-chips>170.00<" in page.text


def test_credit_and_stakes_in_play_count_as_the_players(ana):
    Worker("wheel").do(ana, "bet", spot="red", stake="10")
    Worker("harvest").do(ana, "insert", amount="5")
    assert (ana.chips, levels(ana)) == (83_00, [0, 98_00])


def test_the_chart_marks_purchases_and_cash_outs_and_says_what_it_shows(client, ana, clock):
    spin(Worker("wheel"), ana, "8", pocket=5)
    clock.shift(60)
    buy_chips(ana.player, 50_00, new_id())
    clock.shift(60)
    cash_out(ana.player, 39_00, new_id())
    assert levels(ana) == [0, 98_00, 90_00, 139_00, 100_00]
    with translation.override("es"):  # which writes decimals with a comma
        marks = FortuneChart(fortune(ana)).marks
    assert marks == [
        ("purchase", "0.00%", "34.67%"),
        ("purchase", "48.08%", "7.33%"),
        ("cash_out", "96.15%", "33.33%"),
    ]
    assert "had the most at 21:01 with 139.00, and have 100.00 now" in client.get("/history/").text


def test_a_visit_opens_with_what_the_last_one_left(client, ana, clock):
    spin(Worker("wheel"), ana, "8", pocket=5)
    clock.shift(60)
    client.post("/leave/")
    assert listed(client.get("/history/")) == ["wheel-1"]
    assert presence(ana.player) != Presence.INSIDE
    clock.shift(30 * 60)
    door.enter(ana.player)
    buy_chips(ana.player, 50_00, new_id())
    assert levels(ana) == [90_00, 139_00]


def test_pages_miss_and_repeat_no_round(client, ana, clock):
    add_rounds(ana.player, [0] * (2 * PAGE_ROUNDS + 1), clock)
    pages = [client.get("/history/")]
    while older := re.search(r'href="(\?before=\d+)"', pages[-1].text):
        pages.append(client.get(f"/history/{older[1]}"))
    assert [len(listed(page)) for page in pages] == [PAGE_ROUNDS, PAGE_ROUNDS, 1]
    newest_first = [f"past-{n}" for n in range(2 * PAGE_ROUNDS, -1, -1)]
    assert [name for page in pages for name in listed(page)] == newest_first
    for nonsense in ("x", "-1", "9" * 30, "999999"):
        assert listed(client.get("/history/", {"before": nonsense})) == listed(pages[0])


def test_thousands_of_rounds_make_a_small_chart_that_keeps_its_peak(client, ana, clock):
    nets = [10, -10] * 1500
    nets[1000:1002] = [402_00, -402_00]
    add_rounds(ana.player, nets, clock)
    with CaptureQueriesContext(connection) as queries:
        line = re.search(r'class="trace" d="(.*?)"', client.get("/history/").text)[1]
    heights = [int(height) for height in re.findall(r"V(\d+)", line)]
    assert len(heights) <= 3 * COLUMNS
    assert min(heights) == 0  # 500.00, at the top of the plot
    assert len(queries) < PAGE_ROUNDS


def test_an_empty_history_says_what_to_do(client, house):
    assert client.get("/history/").url == "/login/?next=/history/"
    client.force_login(guest("Ben", buys=None).player.user, PASSWORD_BACKEND)
    page = client.get("/history/").text
    assert "No rounds yet" in page
    assert 'class="chart"' not in page
