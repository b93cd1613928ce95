"""Request bodies, against real Daphne. These fail if it stops using `casino.serving.bodies`."""

import socket
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPResponse
from pathlib import Path

import psutil
import pytest

from casino.files.text_files import LARGEST
from casino.serving.bodies import LARGEST_FORM, LARGEST_UPLOAD
from tests.support.server import free_port, wait_until
from tests.support.systems import needs_linux

pytestmark = pytest.mark.own_database

MEGABYTE = 2**20
UPLOADS = "/admin/files/import/exclusions/"
MULTIPART = "Content-Type: multipart/form-data; boundary=x"
CHUNKED = "Transfer-Encoding: chunked"


@pytest.fixture(scope="module")
def served(new_casino):
    with closing(new_casino()) as casino:
        yield casino.start()
    assert not casino.has_logged_an_error, casino.output


def begin(casino, path, *headers):
    line = socket.create_connection(("127.0.0.1", casino.port), timeout=30)
    line.sendall("\r\n".join([f"POST {path} HTTP/1.1", "Host: casino", *headers, "", ""]).encode())
    return line


def chunk(size):
    return b"%x\r\n%s\r\n" % (size, b"a" * size)


def answer(line):
    with closing(HTTPResponse(line)) as response:
        response.begin()
        return response.status, response.read().decode()


def spooled(casino):
    """The bytes in the server's temporary files, which have no name."""
    total = 0
    for file in Path(f"/proc/{casino.process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            total += 0 if (facts := file.stat()).st_nlink else facts.st_size
    return total


def upload(casino, size):
    staff = casino.staff()
    form = {"csrfmiddlewaretoken": staff.http.cookies["csrftoken"]}
    return staff.http.post(UPLOADS, data=form, files={"file": ("list.csv", b"\1" * size)})


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/login/", [f"Content-Length: {LARGEST_FORM + 1}"]),
        ("/login/", [f"Content-Length: {10**12}", "Expect: 100-continue"]),
        (UPLOADS, [f"Content-Length: {LARGEST_UPLOAD + 1}", MULTIPART]),
        (UPLOADS, [f"Content-Length: {MEGABYTE}", MULTIPART, "Upgrade: websocket"]),
    ],
)
def test_a_body_is_refused_by_its_length_before_it_is_sent(served, path, headers):
    with begin(served, path, *headers) as line:
        status, page = answer(line)
    assert status == 413
    assert "A form may hold up to 256 KB, and a file to import up to 20 MB." in page


def test_the_refusal_is_in_the_guests_language(served):
    headers = ("Accept-Language: es", "Cookie: django_language=ca", f"Content-Length: {MEGABYTE}")
    with begin(served, "/login/", *headers) as line:
        assert '<html lang="ca">' in answer(line)[1]


@needs_linux("/proc")
def test_an_endless_body_is_refused_at_the_limit_and_kept_nowhere(served):
    server = psutil.Process(served.process.pid)
    with begin(served, "/login/", CHUNKED) as line:
        line.sendall(chunk(LARGEST_FORM) + chunk(1))
        assert answer(line)[0] == 413
        memory = server.memory_info().rss
        for _ in range(60):
            line.sendall(chunk(MEGABYTE))
        assert server.memory_info().rss < memory + 20 * MEGABYTE
        assert spooled(served) < MEGABYTE
        line.sendall(chunk(0))
        assert line.recv(1) == b""


def test_a_form_of_the_largest_size_reaches_its_page(served):
    with begin(served, "/login/", CHUNKED) as line:
        line.sendall(chunk(LARGEST_FORM) + chunk(0))
        assert "That form had expired" in answer(line)[1]


def test_only_the_page_for_imports_takes_files(served):
    visitor = served.visitor()
    assert visitor.http.post("/login/", files={"file": b"a" * MEGABYTE}).status_code == 413
    assert visitor.get("/login/").status_code == 200


def test_staff_can_send_a_file_of_the_stated_size(served):
    assert "This is not a text file." in upload(served, LARGEST).text
    assert "The file is larger than 20 MB." in upload(served, LARGEST + 1).text


@needs_linux("/proc")
def test_uploads_share_a_bounded_room_and_give_it_back(served):
    with ExitStack() as unfinished:
        for _ in range(3):
            line = unfinished.enter_context(begin(served, UPLOADS, MULTIPART, CHUNKED))
            line.sendall(chunk(LARGEST))
        # Until the server has read them, the last megabytes are only on their way.
        wait_until(lambda: spooled(served) > 3 * LARGEST - MEGABYTE)
        assert upload(served, 5 * MEGABYTE).status_code == 503
        assert upload(served, 1000).status_code == 200
    wait_until(lambda: upload(served, 5 * MEGABYTE).status_code == 200)


def test_the_limit_holds_under_plain_daphne(casino):
    casino.port = free_port()
    daphne = [sys.executable, "-m", "daphne", "--bind", "127.0.0.1", "--port", str(casino.port)]
    casino.launch([*daphne, "casino.asgi:application"])
    wait_until(casino.is_ready, 60)
    with begin(casino, "/login/", f"Content-Length: {MEGABYTE}") as line:
        assert answer(line)[0] == 413
