"""A tap on a page's socket to the real server, to lose, add and cut messages."""

import json
import re
import time

from tests.support.server import wait_until


class Wire:
    def __init__(self, page):
        self.sent, self.heard = [], []
        self.loses_sent = self.loses_heard = lambda message: False
        self._page, self._page_end, self._server_end = page, None, None
        page.route_web_socket(re.compile("/ws/tables/"), self._connect)

    def commands(self, kind):
        return [message for message in self.sent if message["type"] == kind]

    def wait_for(self, kind, count=1):
        """Give the `count`th message of this type, in either direction, lost or not."""

        def passed():
            self._page.evaluate("null")  # messages pass only while Playwright is being called
            found = [message for message in self.sent + self.heard if message["type"] == kind]
            return found[count - 1 :]

        return wait_until(passed)[0]

    def go_silent(self):
        self.loses_sent = self.loses_heard = lambda message: True

    def mend(self):
        self.loses_sent = self.loses_heard = lambda message: False

    def lag(self):
        """Hold back what the page sends, until `catch_up`."""
        self._held = []
        self.loses_sent = lambda message: self._held.append(message) or True

    def catch_up(self):
        self.mend()
        for message in self._held:
            self._server_end.send(json.dumps(message))

    def cut(self):
        self._server_end.close()
        self._page_end.close()

    def tell_page(self, kind, **fields):
        self.heard.append({"type": kind, **fields})
        self._page_end.send(json.dumps(self.heard[-1]))

    def announce(self, kind, **fields):
        """Make up the table's next public event."""
        seq = max(message.get("seq", 0) for message in self.heard) + 1
        self.tell_page(kind, **{"seq": seq, "now": round(time.time() * 1000)} | fields)

    def announce_result(self, pocket, began=-5000, rests=0):
        """Make up a spin, with its times in milliseconds from now."""
        now = round(time.time() * 1000)
        times = {"now": now, "settled_at": now + began, "reveal_at": now + rests}
        self.announce("settled", round=f"made-up-{pocket}", pocket=pocket, winners=[], **times)

    def _connect(self, page_end):
        self._page_end, self._server_end = page_end, page_end.connect_to_server()
        page_end.on_message(self._from_page)
        self._server_end.on_message(self._from_server)

    def _from_page(self, text):
        self.sent.append(json.loads(text))
        if not self.loses_sent(self.sent[-1]):
            self._server_end.send(text)

    def _from_server(self, text):
        self.heard.append(json.loads(text))
        if not self.loses_heard(self.heard[-1]):
            self._page_end.send(text)
