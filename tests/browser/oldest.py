"""Makes Chromium as like the oldest browsers as it can be made."""

import json
import subprocess
from functools import cache

from casino.config.browsers import FLOOR
from scripts.browsers.check import HERE
from tests.browser.table_page import HOST, address_of
from tests.support.node import require_node

DELETE = """for (const [owner, entry] of %s) {
  const name = entry.replace(/_static$/, "");
  const holder = owner === "TypedArray" ? Object.getPrototypeOf(Uint8Array) : window[owner];
  const isStatic = name !== entry;
  if (owner === "Window") delete window[name];
  else if (!isStatic && Object.getOwnPropertyDescriptor(holder?.prototype ?? {}, name)) {
    delete holder.prototype[name];
  } else if (holder) delete holder[name];
}
{
  const { supports } = CSS;
  CSS.supports = (...query) => !/dvh|focus-visible/.test(query.join()) && supports(...query);
}"""
ADD_POLICY = """document.addEventListener("readystatechange", () => {
  const policy = { httpEquiv: "Content-Security-Policy", content: %s };
  document.head.append(Object.assign(document.createElement("meta"), policy));
}, { once: true });"""


@cache
def missing_from_scripts():
    command = ["node", HERE / "missing.js"]
    return subprocess.check_output(command, input=json.dumps(FLOOR), text=True)


def make_oldest(page, casino):
    """Deletes from scripts all that MDN says the floor lacks, and withholds what styles guard."""
    require_node()

    def as_understood(route):
        response = route.fetch(url=route.request.url.replace(HOST, "127.0.0.1", 1))
        styles = response.text().replace(":focus-visible", ":unknown").replace("dvh", "unknown")
        route.fulfill(response=response, body=styles)

    page.context.add_init_script(DELETE % missing_from_scripts())
    page.context.add_init_script(ADD_POLICY % json.dumps(connections_in_safari_15(casino)))
    page.context.route("**/*.css", as_understood)
    return page


def connections_in_safari_15(casino):
    """The casino's own policy, with 'self' standing for the page's own scheme alone."""
    answer = casino.visitor().http.get("/login/", headers={"Host": f"{HOST}:{casino.port}"})
    directives = map(str.split, answer.headers["Content-Security-Policy"].split(";"))
    policy = {name: " ".join(sources) for name, *sources in directives}
    sources = policy.get("connect-src", policy["default-src"])
    return "connect-src " + sources.replace("'self'", address_of(casino))
