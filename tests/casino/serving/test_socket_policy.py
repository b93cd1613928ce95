import pytest

pytestmark = pytest.mark.django_db


def sources(response):
    directives = map(str.split, response["Content-Security-Policy"].split(";"))
    return {name: set(values) for name, *values in directives}


@pytest.mark.parametrize("host", ["192.168.1.20:8000", "Casino.local", "localhost:80"])
def test_the_policy_names_the_sockets_at_the_pages_own_address(client, host):
    policy = sources(client.get("/login/", headers={"Host": host}))
    assert policy["connect-src"] == {"'self'", f"ws://{host.lower()}"}
    assert policy["default-src"] == {"'self'"}


@pytest.mark.parametrize(
    "host", ["*", "*.test", "a.test:*", "a.test b.test", "a;img-src *", "[::1]"]
)
def test_a_host_that_is_no_plain_name_stays_out_of_the_policy(client, host):
    policy = sources(client.get("/login/", headers={"Host": host}))
    assert set().union(*policy.values()) == {"'self'", "'none'"}


def test_a_public_casino_names_its_public_address_whatever_the_host(client, settings):
    settings.PUBLIC_URL, settings.SECURE_SSL_HOST = "https://casino.test:8443", "casino.test:8443"
    policy = sources(client.get("/login/", headers={"Host": "other.test"}))
    assert policy["connect-src"] == {"'self'", "wss://casino.test:8443"}
