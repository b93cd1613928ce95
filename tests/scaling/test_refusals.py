"""What keeps several workers from starting, each said in one line."""

import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from casino.config import environment
from tests.support.server import Casino, free_port
from tests.support.systems import needs_linux

NOWHERE = f"127.0.0.1:{free_port()}"
DATABASE = {"CASINO_DATABASE_URL": f"postgres://casino:hunter2@{NOWHERE}/casino"}
REDIS = {"CASINO_REDIS_URL": f"redis://:hunter2@{NOWHERE}/0"}


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        ("serve --workers 0", {}, "a number from 1 to 64"),
        ("serve --workers 2", REDIS, "Set CASINO_DATABASE_URL."),
        ("serve --workers 2", DATABASE, "Set CASINO_REDIS_URL."),
        ("serve --workers 2 --demo", DATABASE | REDIS, "The demo runs in one process"),
        pytest.param(
            "serve --workers 2",
            DATABASE | REDIS,
            "CASINO_REDIS_URL cannot be used",
            marks=needs_linux("--workers"),
        ),
        ("serve", DATABASE, "Connection refused"),
        ("changepassword ana", DATABASE, "Connection refused"),
    ],
)
def test_a_refusal_gives_its_reason_and_no_password(tmp_path, arguments, variables, cause):
    casino = Casino(tmp_path)
    casino.env |= variables
    done = casino.run(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr
    assert "hunter2" not in done.stderr
    assert not (tmp_path / "data" / "casino.sqlite3").exists()


@pytest.mark.parametrize(
    "url", ["127.0.0.1:6379", "http://127.0.0.1", "redis://127.0.0.1:port", "redis://127.0.0.1?a=b"]
)
def test_a_bad_redis_url_is_shown_a_good_one(monkeypatch, url):
    monkeypatch.setenv("CASINO_REDIS_URL", url)
    with pytest.raises(ImproperlyConfigured, match="Write CASINO_REDIS_URL like redis://"):
        environment.redis_url()


@pytest.mark.parametrize(
    ("module", "read"), [("psycopg_pool", environment.database), ("redis", environment.redis_url)]
)
def test_a_missing_extra_is_named(monkeypatch, module, read):
    for name, value in (DATABASE | REDIS).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImproperlyConfigured, match=r"\[postgres\]"):
        read()
