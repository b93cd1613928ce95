"""Goes to the cashier on the bots' behalf, over HTTP, while they play."""

import time
import uuid

import httpx

from tests.faults.amounts import written
from tests.faults.bots import RETRY_SECONDS, Actor


class Shopper(Actor):
    def __init__(self, random, bots):
        super().__init__("The shopper", random)
        self._bots, self._done = bots, []

    def buy(self, bot, amount):
        return self._plan(bot, "buy", amount)

    def carry_on(self):
        with self._deciding:
            if not self._unanswered:
                self._decide()
        if self._unanswered:
            self._send(*next(iter(self._unanswered.values())))
        if not self._unanswered:
            self._leaving.wait(self.random.uniform(0.05, 0.4) if self.is_playing else 0.03)

    def _decide(self):
        bot, roll = self.random.choice(self._bots), self.random.random()
        amount = self.random.randint(1_00, 50_00)
        if self._wants_probe:
            self.probe, self._wants_probe = self.buy(bot, amount), False
        elif not self.is_playing:
            return
        elif roll < 0.15 and self._done:
            bot, entry = self.random.choice(self._done[-10:])
            self._unanswered[entry.command["id"]] = bot, entry
            self.tally["resent acknowledged"] += 1
        elif roll < 0.6:
            self.buy(bot, amount)
        else:
            self._plan(bot, "cash-out", amount if roll < 0.95 else 900_000_00)

    def _plan(self, bot, kind, amount):
        key = uuid.uuid4().hex
        entry = bot.account.enter({"type": kind, "id": key, "amount": written(amount)})
        self._unanswered[key] = bot, entry
        return entry

    def _send(self, bot, entry):
        kind, key, amount = (entry.command[name] for name in ("type", "id", "amount"))
        http = bot.visitor.http
        form = {"amount": amount, "key": key, "csrfmiddlewaretoken": http.cookies["csrftoken"]}
        try:
            # As the table's page asks: a refusal is then a 400, and no message is left in a cookie.
            headers = {"Accept": "application/json"}
            status = http.post(f"/cashier/{kind}/", data=form, headers=headers).status_code
        except httpx.TransportError:
            status = None
        if status == 200:
            entry.acknowledged = entry.acknowledged or time.monotonic()
            self._done.append((bot, entry))
        elif status == 400 and not entry.acknowledged:
            entry.refused = "400"
        else:
            if status == 503:
                self.told_away = time.monotonic()
            elif status:
                self.complaints.append(f"The cashier answered {status} to {entry}")
            self.tally["resent unanswered"] += 1
            self._leaving.wait(RETRY_SECONDS)
            return
        del self._unanswered[key]
