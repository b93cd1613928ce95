import json

import pytest

from tests.browser.table_page import DESKTOP, address_of
from tests.support.server import wait_until

BUDGET = 200_000


@pytest.mark.parametrize(
    "slug", ["european", "classic", "punto-banco", "orchard", "dice", "card-room"]
)
def test_a_table_pages_first_load_is_under_200_kb_and_from_this_host_alone(house, page_of, slug):
    heaviest = DESKTOP | {"locale": "ca"}  # English needs no catalogue
    page, requests = page_of(house, house.guest(f"Light-{slug}", buys="100"), heaviest), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"/tables/{slug}/")
    page.wait_for_selector(".table:is([data-phase=betting], [data-phase=waiting])")
    assert all(request.url.startswith(address_of(house)) for request in requests)
    sizes = [request.sizes() for request in requests]
    assert (
        20_000
        < sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes)
        < BUDGET
    )


def test_the_lobby_fetches_ahead_what_every_table_needs(house, page_of):
    page, fetched = page_of(house, house.guest("Browsing", buys="100")), []
    page.on("requestfinished", lambda request: fetched.append(request.url))
    page.goto("/")
    ahead = json.loads(page.locator("#table-files").text_content())
    expected = {address_of(house) + address for address in ahead}
    wait_until(lambda: page.evaluate("true") and expected <= set(fetched))
    page.goto("/tables/european/")
    page.wait_for_selector(".table[data-phase=betting]")
    sizes = page.evaluate(
        "performance.getEntriesByType('resource').map((each) => [each.name, each.transferSize])"
    )
    shared = [size for name, size in sizes if "/games/js/" in name or "/games/css/" in name]
    assert len(shared) > 20
    assert not any(shared)
