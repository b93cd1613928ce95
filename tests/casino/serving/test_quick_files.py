"""Static files and pages, against real Daphne. These fail if files stop being answered early."""

import gzip
import re
import socket
from contextlib import closing
from http.client import HTTPResponse

import pytest

pytestmark = pytest.mark.own_database

AS_A_BROWSER = "Accept-Encoding: gzip, deflate", "Connection: keep-alive"


@pytest.fixture(scope="module")
def served(new_casino):
    with closing(new_casino()) as casino:
        yield casino.start()
    assert not casino.has_logged_an_error, casino.output


@pytest.fixture(scope="module")
def script(served):
    return re.search(r"/static/\w+/casino/js/page\.js", served.visitor().get("/").text)[0]


@pytest.fixture
def line(served):
    with socket.create_connection(("127.0.0.1", served.port), timeout=30) as opened:
        yield opened


def request(path, *headers, method="GET"):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: casino", *headers, "", ""]).encode()


def answer_on(line, sent, method="GET"):
    line.sendall(sent)
    (response := HTTPResponse(line, method=method)).begin()
    return response.status, {k.lower(): v for k, v in response.getheaders()}, response.read()


def test_a_file_is_the_same_whichever_way_it_is_answered(line, script):
    quick = answer_on(line, request(script, *AS_A_BROWSER))
    status, headers, body = answer_on(line, request(script, *AS_A_BROWSER, 'If-None-Match: "x"'))
    assert headers.pop("server") == "daphne"  # which has not seen the first
    assert quick == (status, headers, body)
    assert answer_on(line, request(script, *AS_A_BROWSER)) == quick
    assert answer_on(line, request(script))[2] == gzip.decompress(body)


def test_what_is_unusual_is_answered_as_asked(line, script):
    etag = answer_on(line, request(script, *AS_A_BROWSER))[1]["etag"]
    assert answer_on(line, request(script, *AS_A_BROWSER, f"If-None-Match: {etag}"))[0] == 304
    assert answer_on(line, request(script, *AS_A_BROWSER, "Range: bytes=0-9"))[0] == 206
    assert answer_on(line, request(script, *AS_A_BROWSER, method="HEAD"), "HEAD")[2] == b""
    assert answer_on(line, request(f"{script}x", *AS_A_BROWSER))[0] == 404
    assert "content-encoding" not in answer_on(line, request(script, "Accept-Encoding: br"))[1]
    assert answer_on(line, request(script, AS_A_BROWSER[0], "Connection: close"))[0] == 200
    assert line.recv(1) == b""


def test_a_body_that_looks_like_a_request_for_a_file_is_a_body(line, script):
    body = request(script, *AS_A_BROWSER)
    head = request("/login/", f"Content-Length: {len(body)}", "Expect: 100-continue", method="POST")
    line.sendall(head)
    assert line.recv(100).startswith(b"HTTP/1.1 100")
    assert answer_on(line, body)[0] == 403


def test_no_header_gets_an_address_into_what_pages_share(line):
    for headers in (["Daphne-Root-Path: //elsewhere.example"], []):
        status, _headers, page = answer_on(
            line, request("/login/", "Accept-Language: ca", *headers)
        )
        assert status == 200
        assert b'href="/register/"' in page
        assert b"elsewhere" not in page
