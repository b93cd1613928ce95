"""Talk to a running casino as a browser or a bot would."""

import json
import ssl
import time
import uuid
from contextlib import ExitStack

import httpx
from websockets.sync.client import ClientConnection, connect

from tests.support import shapes

PATIENCE = 20


def trusting(certificate):
    """TLS 1.3's tickets follow its handshake, and race with the threaded client's first write."""
    context = ssl.create_default_context(cafile=certificate)
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context


class CheckedConnection(ClientConnection):
    """Whatever a test hears on any socket must have a declared shape."""

    games = ()

    def recv(self, *args, **kwargs):
        text = super().recv(*args, **kwargs)
        if not self.games and (message := json.loads(text))["type"] == "snapshot":
            self.games = shapes.games_with(message["settings"])
        shapes.check(text, self.games)
        return text


class Visitor:
    def __init__(self, url):
        self.url = url
        self._opened = ExitStack()
        self.http = self._opened.enter_context(
            httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, verify=False)
        )

    def close(self):
        self._opened.close()

    def get(self, path):
        return self.http.get(path)

    def post(self, path, **form):
        if "csrftoken" not in self.http.cookies:
            self.get("/login/")
        token = self.http.cookies["csrftoken"]
        return self.http.post(path, data={"csrfmiddlewaretoken": token, **form})

    def buy(self, amount, key=None):
        return self.post("/cashier/buy/", amount=amount, key=key or uuid.uuid4().hex)

    def open_socket(self, path, origin=None, url=None):
        url = url or self.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        options = {"origin": origin or url, "proxy": None, "max_queue": None}
        options["create_connection"] = CheckedConnection
        address = url.replace("http", "ws") + path
        languages = self.http.headers.get("Accept-Language", "en")
        headers = {"Cookie": cookies, "Accept-Language": languages}
        return self._opened.enter_context(connect(address, additional_headers=headers, **options))

    def at_table(self, slug, **options):
        return TableSocket(self.open_socket(f"/ws/tables/{slug}/", **options))


class TableSocket:
    """Keeps every message in `heard`, and follows which round is open."""

    def __init__(self, connection):
        self.connection, self.heard, self._unread = connection, [], []
        self.snapshot = self._receive()
        assert self.snapshot["type"] == "snapshot"

    def next(self, kind, where=lambda message: True):
        """The oldest message of this type that has not been asked for, waiting if need be."""
        return self._take(lambda message: message["type"] == kind and where(message))

    def send(self, kind, **fields):
        """Send a command, by default with a new id and for the open round."""
        command = {"type": kind, "id": uuid.uuid4().hex, "round": self.round, **fields}
        self.connection.send(json.dumps(command))
        return command["id"]

    def answer(self, command_id):
        return self._take(
            lambda message: message["type"] in {"ack", "refused"} and message["id"] == command_id
        )

    def ask(self, kind, **fields):
        return self.answer(self.send(kind, **fields))

    def do(self, kind, **fields):
        """A command that must be accepted."""
        answer = self.ask(kind, **fields)
        assert answer["type"] == "ack", answer
        return answer

    def sync(self):
        """A new snapshot. A test that polls can outrun a player's pace, and then waits as told."""
        while True:
            self.connection.send('{"type": "sync"}')
            answer = self._take(_answers_sync)
            if answer["type"] == "snapshot":
                return answer
            time.sleep(float(answer["retry_after"]))

    def _take(self, matches):
        while not (found := next(filter(matches, self._unread), None)):
            self._unread.append(self._receive())
        self._unread.remove(found)
        return found

    def _receive(self):
        message = json.loads(self.connection.recv(PATIENCE))
        self.heard.append(message)
        if message["type"] in {"snapshot", "opened"}:
            self.round = message["round"]
        return message


def _answers_sync(message):
    is_too_soon = message.get("error") == "rate_limited" and not message.get("id")
    return message["type"] == "snapshot" or is_too_soon
