"""An evening at the casino, through the real pages."""

from decimal import Decimal
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.table_page import PHONE, TablePage
from tests.support.people import PASSWORD, registration
from tests.support.server import roulette

RED = {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}


def fill_in(page, **fields):
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)


def open_the_house(page, link, brent_price):
    page.goto(urlsplit(link).path)
    fill_in(page, username="manager", password1=PASSWORD, password2=PASSWORD)
    fill_in(page, brent_price=brent_price)
    page.get_by_role("button", name="Create the account").click()
    expect(page.get_by_role("heading", name="The house is open")).to_be_visible()


def register(page, nickname):
    page.goto("/")
    page.get_by_role("link", name="Register at the door").click()
    details = registration(nickname)
    page.locator("[name=document_type]").select_option(details.pop("document_type"))
    fill_in(page, **details)
    page.get_by_role("button", name="Register and go in").click()
    expect(page.get_by_role("heading", name=f"Welcome, {nickname}")).to_be_visible()


def buy(page, euros, quoted):
    form = page.locator("form[data-buy]")
    form.get_by_label("Euros to change").fill(euros)
    expect(form).to_contain_text(quoted)
    form.get_by_role("button", name="Buy chips").click()
    expect(page.locator("[data-chips]")).to_have_text(quoted)


def walk_to_table(page):
    page.locator(".brand").click()
    page.get_by_role("link", name="Play").and_(page.locator('[href="/tables/salon/"]')).click()
    return TablePage(page, "salon")


def cash_out_and_leave(page, purse):
    page.locator(".masthead .balance").click()
    page.get_by_role("button", name="Cash out").click()
    expect(page.locator(".figures dd")).to_have_text([f"€{purse:,}", "0.00"])
    page.locator(".menu summary").click()
    page.get_by_role("button", name="Leave the casino").click()
    expect(page.get_by_role("heading", name="Thank you for coming")).to_be_visible()


def shown(amount):
    return f"{amount:,.2f}".replace("-", "−")


def test_two_people_play_one_spin_and_staff_read_the_earnings(casino, new_page):
    casino.import_floor(roulette("salon", rules="house", result_seconds=3))
    casino.start()
    staff, laptop, phone = new_page(casino), new_page(casino), new_page(casino, PHONE)
    open_the_house(staff, casino.setup_link, brent_price="120.00")  # a commission of 3%

    register(laptop, "Ana")
    laptop.get_by_role("link", name="Another amount").click()
    buy(laptop, "100", quoted="97.00")
    ana = walk_to_table(laptop)

    register(phone, "Bruno")
    bruno = walk_to_table(phone)
    expect(phone.get_by_text("You need chips to play.")).to_be_visible()
    bruno.press("Buy chips")
    buy(phone, "50,00", quoted="48.50")

    ana.bet("red", "17", chip="5.00")
    bruno.bet("black", "17-20", chip="1.00")
    ana.expect_bets({"red": "5", "17": "5"})
    bruno.expect_bets({"black": "1", "17-20": "1"})
    expect(ana.stack("17-20").locator(".player-chip")).to_have_text("B")
    expect(bruno.stack("red").locator(".player-chip")).to_have_text("A")

    ana.press("Ready")
    expect(phone.locator(".seat")).to_have_text(["AAnaready", "Bruno (you)"])
    bruno.press("Ready")
    for player in (ana, bruno):
        expect(player.recent).to_have_count(1)
    pocket = int(ana.record_of(1)["pocket"])
    assert ana.pocket_under_ball() == bruno.pocket_under_ball() == str(pocket)

    is_black = pocket not in RED | {0}
    anas_net = Decimal(-10 + 10 * (pocket in RED) + 185 * (pocket == 17))
    brunos_net = Decimal(-2 + 2 * is_black + 18 * (pocket in {17, 20}))
    expect(ana.chips).to_have_text(shown(97 + anas_net))
    expect(bruno.chips).to_have_text(shown(Decimal("48.50") + brunos_net))

    cash_out_and_leave(laptop, purse=Decimal("997.00") + anas_net)
    cash_out_and_leave(phone, purse=Decimal("998.50") + brunos_net)

    staff.get_by_role("link", name="Earnings report").click()
    bets = -anas_net - brunos_net
    figures = ["4.50", shown(bets), shown(bets + Decimal("4.50"))]
    expect(staff.locator("[data-figure]")).to_have_text(figures)
