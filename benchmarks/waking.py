"""How soon a table's page is back in the game after waking on a socket that died in silence."""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.support.server import Casino

WAKINGS = 10
SLEEPS = {"a sleep of a minute": 60_000, "a sleep of a moment": 0}

# A dead socket looks open, sends nothing and hears nothing. Sleep moves the clock on.
TAP = """{
  const [Socket, now] = [WebSocket, Date.now];
  let socket, slept = 0, onSnapshot = () => {};
  Date.now = () => now() + slept;
  window.WebSocket = class extends Socket {
    constructor(url) {
      super(url);
      if (!url.includes("/tables/")) return;
      socket = this;
      this.addEventListener("message", (event) => {
        if (this.isDead) event.stopImmediatePropagation();
        else if (JSON.parse(event.data).type === "snapshot") requestAnimationFrame(onSnapshot);
      });
    }
    send(text) { if (!this.isDead) super.send(text); }
  };
  window.wakeAfter = (sleep) => new Promise((done) => {
    const woke = performance.now();
    onSnapshot = () => done(performance.now() - woke);
    socket.isDead = true;
    slept += sleep;
    document.dispatchEvent(new Event("visibilitychange"));
  });
}"""


def measure(page: Page) -> None:
    page.add_init_script(TAP)
    page.goto("/tables/wheel/")
    page.wait_for_selector("[data-phase=betting]")
    for name, sleep in SLEEPS.items():
        times = []
        for _ in range(WAKINGS):
            times.append(page.evaluate("(sleep) => wakeAfter(sleep)", sleep))
            time.sleep(0.2)
        median, worst = statistics.median(times), max(times)
        sys.stdout.write(f"After {name}: median {median:.0f} ms, worst {worst:.0f} ms\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        casino = Casino(Path(folder))
        try:
            cookies = casino.start().guest("Sleeper").http.cookies.items()
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(base_url=casino.url)
            page.context.add_cookies(
                [{"name": name, "value": value, "url": casino.url} for name, value in cookies]
            )
            measure(page)
        finally:
            casino.close()


if __name__ == "__main__":
    main()
