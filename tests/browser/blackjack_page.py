"""The blackjack page, as a player sees and handles it, and a way to be dealt chosen cards."""

import itertools
import json

from playwright.sync_api import expect

from games.blackjack.croupier import BlackjackCroupier
from games.blackjack.hands import points
from games.blackjack.rules import RULE_SETS
from games.engine.chance import Chance
from tests.browser.table_page import TablePage

ANY, LOW, TEN, NO_ACE = range(1, 11), range(2, 7), {10}, range(2, 11)


def blackjack(slug, **settings):
    """A table that deals when everyone is ready, and whose clocks a test need not race."""
    table = {"slug": slug, "name": slug.title(), "game": "blackjack", "rules": "classic"}
    return table | {"betting_seconds": 600, "turn_seconds": 600, "result_seconds": 600} | settings


def chances_of(casino, round_id):
    """Whoever reads the database can look ahead, and bet last with a seed of their choosing."""
    [(secret,)] = casino.sql("SELECT secret FROM games_round WHERE id = %s", round_id)
    query = "SELECT CAST(body AS text) FROM games_move WHERE round_id = %s ORDER BY step"
    moves = [json.loads(body) for (body,) in casino.sql(query, round_id)]
    earlier = [move["seed"] for move in moves if "seed" in move]
    return lambda seed: Chance(bytes.fromhex(secret), round_id, [*earlier, seed])


def seed_that_deals(casino, round_id, rules, is_wanted):
    chance_with = chances_of(casino, round_id)

    def pack_for(seed):
        return BlackjackCroupier.with_fresh_pack(RULE_SETS[rules], chance_with(seed)).pack.cards

    seed = next(seed for seed in map(str, itertools.count()) if is_wanted(pack_for(seed)))
    return seed, [str(card) for card in pack_for(seed)]


def rig(casino, table, *wanted, stake="10.00"):
    """Have the player bet with a seed that deals cards of these points. Gives the pack."""

    def is_wanted(cards):
        return all(points(card) in allowed for card, allowed in zip(cards, wanted, strict=False))

    socket = table.guest.at_table(table.slug)
    rules = socket.snapshot["settings"]["rules"]
    seed, cards = seed_that_deals(casino, socket.round, rules, is_wanted)
    socket.do("bet", stake=stake, seed=seed)
    expect(table.page.locator("[data-stake]")).not_to_be_empty()
    return cards


class BlackjackPage(TablePage):
    def __init__(self, page, slug, guest, tapped=False):
        super().__init__(page, slug, guest, tapped)
        self.choices = page.get_by_role("group", name="Your choices").get_by_role("button")
        self.croupier = page.locator(".croupier")
        self.close_up = page.locator(".close-up")
        self.account = page.locator(".account li")

    def place(self, seat):
        return self.page.locator(f'[data-seat="{seat}"]')

    def choice(self, action):
        """In any language, and whether or not it is on offer."""
        return self.page.locator(f'button[value="{action}"]')

    def stake(self, chip):
        self.touch(self.page.get_by_role("radio", name=chip, exact=True))
        self.touch(self.page.locator('[data-action="bet"]'))

    def expect_choices(self, *names):
        expect(self.choices.locator("span")).to_have_text(list(names))

    def expect_cards(self, where, cards):
        """Exactly these cards lie there, with `None` for one face down."""
        expect(where.locator("playing-card")).to_have_count(len(cards))
        for card, drawn in zip(cards, where.locator("playing-card").all(), strict=True):
            if card:
                expect(drawn).to_have_attribute("card", card)
            else:
                expect(drawn).to_have_accessible_name("a card face down")
