"""Behind a TLS proxy, as `docs/deploying.md` sets it up."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from ipaddress import ip_network
from pathlib import Path

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from casino.config import public
from casino.serving.proxy import trust_only_the_proxy
from tests.support.clients import TableSocket, Visitor, trusting
from tests.support.people import PASSWORD, registration
from tests.support.server import Casino, free_port, roulette, wait_until
from tests.support.systems import needs_linux

pytestmark = [pytest.mark.own_database, needs_linux("loopback addresses beyond 127.0.0.1")]

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs" / "deploying.md").read_text()
# What a distribution's own nginx.conf would give, but with nothing outside the test's folder.
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    include casino.conf;
}
"""
SELF_SIGNED = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    " -keyout privkey.pem -out fullchain.pem"
)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(program, folder, tls_port, casino_port):
    site = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    site = site.replace("127.0.0.1:8000", f"127.0.0.1:{casino_port}")
    for written, port in {80: free_port(), 443: tls_port}.items():
        site = site.replace(f"listen {written}", f"listen 127.0.0.1:{port}")
        site = site.replace(f"listen [::]:{written}", f"listen 127.0.0.2:{port}")
    assert all(each.startswith("127.") for each in re.findall(r"listen (\S+)", site))
    (folder / "casino.conf").write_text(site.replace("/etc/ssl/casino", str(folder)))
    (folder / "nginx.conf").write_text(AROUND)
    subprocess.run(SELF_SIGNED.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([program, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_listening(tls_port))
            assert process.poll() is None
            yield trusting(folder / "fullchain.pem")
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def site(new_casino):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not (program and shutil.which("openssl")):
        pytest.skip("nginx and openssl are needed")
    with closing(new_casino()) as casino:
        casino.import_floor(roulette("quick"))
        port = free_port()
        casino.public = f"https://localhost:{port}"
        casino.env |= {"CASINO_PUBLIC_URL": casino.public, "CASINO_ATTEMPTS_PER_ADDRESS": "3"}
        with nginx(program, casino.folder, port, casino.start().port) as casino.trust:
            yield casino
    assert not casino.has_logged_an_error, casino.output


@contextmanager
def browser(site, address="127.0.0.1"):
    with closing(Visitor(site.public)) as visitor:
        transport = httpx.HTTPTransport(verify=site.trust, local_address=address)
        options = {"headers": {"Origin": site.public}, "timeout": 30, "trust_env": False}
        with httpx.Client(base_url=site.public, transport=transport, **options) as visitor.http:
            yield visitor


def over_wss(site, visitor, origin):
    return connect(
        site.public.replace("https", "wss") + "/ws/tables/quick/",
        ssl=site.trust,
        origin=origin,
        proxy=None,
        additional_headers={"Cookie": f"sessionid={visitor.http.cookies['sessionid']}"},
    )


def test_a_guest_registers_buys_chips_and_bets_through_nginx(site):
    with browser(site) as ana:
        registered = ana.post("/register/", **registration("Ana"))
        assert registered.status_code == 302
        assert "max-age=31536000" in registered.headers["Strict-Transport-Security"]
        assert {cookie.secure for cookie in ana.http.cookies.jar} == {True}
        assert ana.buy("100").status_code == 302
        assert ana.get("/static/casino/css/base.css").status_code == 200
        with over_wss(site, ana, site.public) as connection:
            table = TableSocket(connection)
            assert table.do("bet", spot="red", stake="5")["chips"] == "93.00"
            table.do("ready")
            table.next("settled")
        with pytest.raises(InvalidStatus, match="403"):
            over_wss(site, ana, site.public.replace("https", "http"))


def test_links_use_the_public_address_and_a_file_of_20_mb_gets_through(site):
    (link,) = re.findall(r"\S+/setup/\S+", site.output)
    assert link.startswith(f"{site.public}/setup/")
    with browser(site) as staff:
        form = {"username": "manager", "password1": PASSWORD, "password2": PASSWORD}
        assert staff.post(link, **form).status_code == 302
        poster = staff.http.get("/poster/", headers={"Host": "localhost:1"}).text
        assert site.public.removeprefix("https://") in poster
        page = staff.http.post(
            "/admin/files/import/brent/",
            data={"csrfmiddlewaretoken": staff.http.cookies["csrftoken"]},
            files={"file": b"\1" * 20 * 2**20},
        )
        assert "This is not a text file." in page.text


def test_logins_are_counted_by_the_guests_own_address_whatever_it_claims(site):
    def log_in(address, claim):
        with browser(site, address) as visitor:
            visitor.http.headers["X-Forwarded-For"] = claim
            return visitor.post("/login/", username="nobody", password="wrong").status_code

    assert [log_in("127.0.0.5", f"192.0.2.{n}") for n in range(4)] == [200, 200, 200, 429]
    assert log_in("127.0.0.6", "127.0.0.5") == 200


def test_nginx_logs_no_secret_address_while_the_casino_is_down(site, tmp_path, capfd):
    program, port = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin"), free_port()
    with (
        nginx(program, tmp_path, port, free_port()) as trust,
        httpx.Client(base_url=f"https://localhost:{port}", verify=trust, trust_env=False) as http,
    ):
        for start in ("join", "desk/join", "show", "ws/show", "tables"):
            assert http.get(f"/{start}/SECRET/").status_code == 502
    assert set(re.findall(r"GET (\S+)", capfd.readouterr().err)) == {"/tables/SECRET/"}


def test_past_the_proxy_only_monitors_are_answered(site):
    direct, own = site.visitor(), {"Host": site.public.removeprefix("https://")}
    assert direct.get("/healthz").text == "ok\n"
    assert direct.get("/login/").headers["Location"] == f"{site.public}/login/"
    secure = {"X-Forwarded-Proto": "https"}
    assert direct.http.get("/login/", headers=secure).status_code == 400
    assert direct.http.get("/login/", headers=secure | own).status_code == 200
    transport = httpx.HTTPTransport(local_address="127.0.0.5")
    with httpx.Client(transport=transport, trust_env=False, timeout=30) as stranger:
        assert stranger.get(f"{site.url}/login/", headers=secure | own).status_code == 301


def test_djangos_deployment_checks_find_nothing(tmp_path):
    casino = Casino(tmp_path, command=(sys.executable, ROOT / "manage.py"))
    casino.env["CASINO_PUBLIC_URL"] = re.search(r"CASINO_PUBLIC_URL=(\S+)", MANUAL)[1]
    done = casino.run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr
    assert "no issues (0 silenced)" in done.stdout


@pytest.mark.parametrize(
    ("peer", "chain", "client"),
    [
        ("10.0.0.2", "192.0.2.9, 192.0.2.1, 10.0.0.3", "192.0.2.1"),
        ("::ffff:10.0.0.2", "2001:db8::1", "2001:db8::1"),
        ("10.0.0.2", "10.0.0.4, 10.0.0.3", "10.0.0.4"),
        ("10.0.0.2", "192.0.2.9, unknown", "10.0.0.2"),
        ("10.0.0.2", "", "10.0.0.2"),
        ("192.0.2.1", "192.0.2.9", "192.0.2.1"),
    ],
)
def test_whose_request_it_is(rf, settings, peer, chain, client):
    settings.PUBLIC_URL, settings.PROXIES = "https://localhost", [ip_network("10.0.0.0/24")]
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=chain)
    assert trust_only_the_proxy(lambda seen: seen.META["REMOTE_ADDR"])(request) == client


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (" HTTPS://Casino.Example.org:443/ ", "https://casino.example.org"),
        ("https://[::1]:8443", "https://[::1]:8443"),
    ],
)
def test_the_public_address_is_read_as_a_browser_writes_it(monkeypatch, given, read):
    monkeypatch.setenv("CASINO_PUBLIC_URL", given)
    assert public.url() == read


@pytest.mark.parametrize(
    ("read", "variable", "given"),
    [
        (public.url, "CASINO_PUBLIC_URL", "casino.example.org"),
        (public.url, "CASINO_PUBLIC_URL", "http://casino.example.org"),
        (public.url, "CASINO_PUBLIC_URL", "https://example.org/casino"),
        (public.url, "CASINO_PUBLIC_URL", "https://example.org:99999"),
        (public.proxies, "CASINO_PROXIES", "nginx"),
        (public.metrics_token, "CASINO_METRICS_TOKEN", "short"),
        (public.attempts_per_address, "CASINO_ATTEMPTS_PER_ADDRESS", "0"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, read, variable, given):
    monkeypatch.setenv(variable, given)
    with pytest.raises(ImproperlyConfigured, match=variable):
        read()
