import ssl
import threading
from contextlib import suppress
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from accounts.models import StaffAction
from casino.files import brent_feed
from casino.files.brent_feed import (
    claim_todays_fetch,
    feed_warning,
    fetch_prices,
    fetch_prices_if_due,
)
from tests.support.certificates import self_signed
from tests.support.files import exported, imported
from tests.support.server import free_port, wait_until
from tests.support.systems import needs_linux

pytestmark = pytest.mark.usefixtures("house")

PRICES = "date,price\n2026-07-09,80.00\n"


def ok(body, length=None):
    return f"HTTP/1.0 200 OK\r\nContent-Length: {length or len(body)}\r\n\r\n{body}"


class Feed(ThreadingHTTPServer):
    """Sends `reply`. With `drip`, it then sends that over and over until the test ends."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/prices.csv?key=private"
        self.reply, self.drip, self.requests, self.ended = ok(PRICES), None, 0, threading.Event()
        self.tls = None

    def get_request(self):
        connection, address = super().get_request()
        return self.tls.wrap_socket(connection, True) if self.tls else connection, address


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        feed = self.server
        feed.requests += 1
        with suppress(ConnectionError):
            self.wfile.write(feed.reply.encode())
            while feed.drip is not None and not feed.ended.wait(0.01):
                self.wfile.write(feed.drip)


@pytest.fixture
def feed(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with Feed() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.BRENT_URL = server.url
        yield server
        server.ended.set()
        server.shutdown()


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """Made before the test stops the clock, since TLS goes by the real one."""
    return self_signed(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def secure_feed(feed, certificate, settings):
    feed.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    feed.tls.load_cert_chain(*certificate)
    settings.BRENT_URL = feed.url.replace("http:", "https:")
    return feed


def do_the_chore():
    if fetch := claim_todays_fetch():
        fetch_prices(fetch)


def test_prices_are_fetched_once_a_day(feed, clock):
    do_the_chore()
    do_the_chore()
    assert (feed.requests, exported("brent"), feed_warning()) == (1, PRICES, None)
    clock.shift(timedelta(days=1))
    do_the_chore()
    assert (feed.requests, StaffAction.objects.count()) == (2, 1)


def test_a_certificate_that_the_system_does_not_trust_is_refused(secure_feed):
    do_the_chore()
    assert "The connection failed" in feed_warning()
    assert secure_feed.requests == 0


@needs_linux("a store of certificates that is a file")
@pytest.mark.parametrize(("host", "requests"), [("127.0.0.1", 1), ("localhost", 0)])
def test_a_python_without_certificates_uses_the_systems_and_checks_the_name(
    secure_feed, certificate, settings, monkeypatch, tmp_path, host, requests
):
    for pythons_own in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(pythons_own, str(tmp_path / "nothing"))
    monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [str(certificate[0])])
    settings.BRENT_URL = settings.BRENT_URL.replace("127.0.0.1", host)
    do_the_chore()
    assert secure_feed.requests == requests
    assert exported("brent") == PRICES if requests else "mismatch" in feed_warning()


def test_without_an_address_nothing_is_fetched():
    assert claim_todays_fetch() is None
    assert feed_warning() is None


@pytest.mark.parametrize(
    ("reply", "drip", "cause"),
    [
        ("HTTP/1.0 503 Busy\r\n\r\n", None, "status 503"),
        ("nonsense\r\n", None, "The connection failed"),
        (ok("<html>Please log in</html>"), None, "No header was found"),
        (ok("date,price\n"), None, "holds no prices"),
        (ok("DATE,DCOILBRENTEU_PCH\n2026-07-10,1.2\n"), None, "holds percent changes"),
        (ok("date,price\n2026-07-10,8", length=99), None, "cut short"),
        (ok("", length=21 * 1024 * 1024), None, "larger than 20 MB"),
        ("HTTP/1.0 200 OK\r\n\r\n", bytes(8 * 1024 * 1024), "larger than 20 MB"),
    ],
    ids=[
        "busy",
        "no HTTP",
        "a page",
        "no prices",
        "no dollars",
        "cut short",
        "too large",
        "endless",
    ],
)
def test_a_failure_is_a_warning_and_the_last_price_stands(feed, clock, caplog, reply, drip, cause):
    imported("brent", PRICES)
    feed.reply, feed.drip = reply, drip
    do_the_chore()
    do_the_chore()
    assert cause in feed_warning()
    assert (feed.requests, exported("brent")) == (1, PRICES)
    assert "private" not in feed_warning() + caplog.text


@pytest.mark.parametrize("drip", [b"", b"1"], ids=["silent", "dripping"])
def test_a_slow_server_is_given_up_on(feed, monkeypatch, drip):
    monkeypatch.setattr(brent_feed, "TIMEOUT_SECONDS", 0.1)
    feed.reply, feed.drip = "HTTP/1.0 200 OK\r\n\r\n", drip
    do_the_chore()
    assert "took more than 0.1 seconds" in feed_warning()


def test_the_chore_does_not_wait_for_the_answer(feed, monkeypatch):
    answered, ended = threading.Event(), threading.Event()
    monkeypatch.setattr(brent_feed, "fetch_prices", lambda _: (answered.wait(5), ended.set()))
    fetch_prices_if_due()
    assert not ended.is_set()
    answered.set()
    assert ended.wait(5)


def test_the_warning_ends_with_the_next_success(feed, clock):
    feed.reply = ok("date,price\n")
    do_the_chore()
    assert feed_warning().startswith("Brent prices could not be fetched on 10 Jul 2026")
    feed.reply = ok(PRICES)
    clock.shift(timedelta(days=1))
    do_the_chore()
    assert feed_warning() is None


def test_a_mended_address_is_tried_the_same_day(feed, settings):
    mistakes = {
        "prices.csv": "not an http",
        f"http://127.0.0.1:{free_port()}/": "connection failed",
    }
    for settings.BRENT_URL, cause in mistakes.items():
        do_the_chore()
        assert cause in feed_warning()
    settings.BRENT_URL = feed.url
    do_the_chore()
    assert (exported("brent"), feed_warning()) == (PRICES, None)


def test_a_running_casino_fetches_by_itself(feed, casino):
    casino.env |= {"CASINO_BRENT_URL": feed.url, "no_proxy": "*"}
    casino.start()
    wait_until(lambda: feed.requests)
    wait_until(lambda: casino.run("export", "brent").stdout == PRICES)
