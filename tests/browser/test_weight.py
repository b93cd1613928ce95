import pytest

from tests.browser.table_page import DESKTOP, address_of

BUDGET = 200_000


@pytest.mark.parametrize("slug", ["european", "classic", "orchard"])
def test_a_table_pages_first_load_is_under_200_kb_and_from_this_host_alone(house, page_of, slug):
    heaviest = DESKTOP | {"locale": "ca"}  # English needs no catalogue
    page, requests = page_of(house, house.guest(f"Light-{slug}", buys="100"), heaviest), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"/tables/{slug}/")
    page.wait_for_selector(".table[data-phase=betting]")
    assert all(request.url.startswith(address_of(house)) for request in requests)
    sizes = [request.sizes() for request in requests]
    assert (
        20_000
        < sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes)
        < BUDGET
    )
