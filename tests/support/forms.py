"""A page's forms, to be sent as a browser would send them."""

import re
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urljoin

from django.contrib.messages import get_messages


class Form:
    def __init__(self, page, attributes):
        self.client = page.client
        self.method = attributes.get("method", "get").lower()
        self.action = urljoin(page.wsgi_request.get_full_path(), attributes.get("action", ""))
        self.classes = attributes.get("class", "").split()
        self.fields = {}

    def __getitem__(self, name):
        (value,) = self.fields[name]
        return value

    def send(self, **typed):
        """None leaves a field out, as for a box that is not ticked."""
        sent = {name: value for name, value in (self.fields | typed).items() if value is not None}
        return self.client.post(self.action, sent)


class _Reader(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.page, self.forms, self.form, self.choice = page, [], None, None
        self.text = self.around = None
        self.feed(page.text)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.forms.append(form := Form(self.page, given))
            self.form = form
        elif tag == "option" and self.choice is not None:
            if "selected" in given or self.choice[-1] is None:
                self.choice[-1] = given["value"]
        elif tag == "template":
            self.around, self.form = self.form, None  # a browser sends nothing from it
        elif self.form and tag == "textarea" and _is_sent(given):
            self.text = self.form.fields[given["name"]] = [""]
        elif self.form and tag in {"input", "select"} and _is_sent(given):
            values = self.form.fields.setdefault(given["name"], [])
            values.append(None if tag == "select" else _value_of(given))
            self.choice = values if tag == "select" else None

    def handle_data(self, data):
        if self.text is not None:
            self.text[0] = re.sub(r"\r?\n", "\r\n", data.removeprefix("\n"))

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        elif tag == "template":
            self.form = self.around
        elif tag in {"select", "textarea"}:
            self.choice = self.text = None


def _is_sent(field):
    if field.get("type") in {"checkbox", "radio"} and "checked" not in field:
        return False
    return "name" in field and "disabled" not in field and field.get("type") != "submit"


def _value_of(field):
    return field.get("value", "on" if field.get("type") == "checkbox" else "")


def forms_on(page):
    return [form for form in _Reader(page).forms if form.method == "post"]


def form_on(page):
    """The page's own, as opposed to those of its header and footer."""
    assert page.status_code == 200, page
    (form,) = [each for each in forms_on(page) if each.action not in {"/logout/", "/language/"}]
    return form


def opened(client, address):
    return form_on(client.get(address, follow=True))


def told(answer):
    """The messages of a form that was carried out. They are then read, as by the next page."""
    assert answer.status_code == 302, errors_on(answer)
    messages = [unescape(str(each)) for each in get_messages(answer.wsgi_request)]
    answer.client.cookies.pop("messages", None)
    return messages


def errors_on(page):
    lists = re.findall(r'<ul class="errorlist.*?</ul>', page.text, re.DOTALL)
    return unescape(" ".join(re.findall(r"<li>(.*?)</li>", "".join(lists))))
