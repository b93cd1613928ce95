"""The host's page, read and tapped as its host would."""

import re
from html import unescape

from tests.support.forms import forms_on


class HostPage:
    """As it was when it was loaded, however stale that has become."""

    def __init__(self, client, night, tail=""):
        self.page = client.get(f"/nights/{night.slug}/host/{tail}")
        assert self.page.status_code == 200
        self.html = self.page.text
        self.text = " ".join(unescape(re.sub(r"<[^>]+>", " ", self.html)).split())

    @property
    def next(self):
        (words,) = re.findall(r'class="button primary"[^>]*>([^<]*)<', self.html)
        return unescape(words)

    @property
    def links(self):
        return [unescape(each) for each in re.findall(r'<a [^>]*href="([^"]*)"', self.html)]

    def forms(self, step):
        return [each for each in forms_on(self.page) if each.action.endswith(f"/do/{step}/")]

    def form(self, step, **having):
        (form,) = [
            each
            for each in self.forms(step)
            if all(each[name] == value for name, value in having.items())
        ]
        return form
