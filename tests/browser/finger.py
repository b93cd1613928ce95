"""Real touches, which the browser is free to take for scrolling or zooming."""

import time


class Finger:
    def __init__(self, page):
        self._browser = page.context.new_cdp_session(page)
        self._time = time.time()

    def _touch(self, kind, *points):
        self._time += 0.01  # its own clock, or a busy machine would turn a swipe into a hold
        touch = {"type": kind, "touchPoints": points, "timestamp": self._time}
        self._browser.send("Input.dispatchTouchEvent", touch)

    def rest(self):
        self._time += 0.5

    def land(self, point):
        self._at, self._time = point, max(self._time, time.time())
        self._touch("touchStart", point)

    def slide(self, right=0, down=0):
        start = self._at
        for step in range(1, 6):
            self._at = {"x": start["x"] + right * step / 5, "y": start["y"] + down * step / 5}
            self._touch("touchMove", self._at)

    def add_another(self, point):
        self._touch("touchStart", self._at | {"id": 0}, point | {"id": 1})

    def lift(self):
        self._touch("touchEnd")
