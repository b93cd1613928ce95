import pytest
from playwright.sync_api import Error


def test_only_a_visit_that_was_cancelled_is_made_again(house, new_page):
    page = new_page(house)
    page.route("**/register/", lambda route: route.abort("aborted"), times=1)
    assert page.goto("/register/").ok
    page.route("**/login/", lambda route: route.abort("connectionrefused"), times=1)
    with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
        page.goto("/login/")
