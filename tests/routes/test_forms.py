"""Every form that posts is safe to send twice, and shows that it is on its way."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import resolve

from tests.routes.test_pages import Evening, stops, with_every_route  # noqa: F401
from tests.support.forms import forms_on

# The forms that have neither `{% once %}` nor the ledger's `key`, by route, and why they need none.
SAFE_WITHOUT_A_KEY = {
    "register": "the same registration logs in",
    "login": "a second login is the same as the first",
    "admin:login": "a second login is the same as the first",
    "logout": "it leaves nobody logged in",
    "set_language": "it sets a cookie",
    "carry-on": "it does nothing unless a reminder is due",
    "join-code": "it only looks a code up",
    "join": "a ticket gives one guest, whom a repeat signs in",
    "files-import": "an upload changes nothing, and its token does a key's work",
}
# Of those, the ones that post to their own page, which a template does not name.
ROUTES_OF_TEMPLATES = {
    "casino/register.html": "register",
    "accounts/login.html": "login",
    "casino/_languages.html": "set_language",
    "nights/door/_form.html": "join",
    "admin/files/dates.html": "files-import",
    "admin/files/preview.html": "files-import",
}
SHOWS_SENDING = [r"/js/(sending|page)\.js", r"/css/sending\.css"]  # page.js imports the other


def is_protected(form):
    has_a_key = any(form.fields.get(name, [""])[0] for name in ("once", "key"))
    route = resolve(form.action.partition("?")[0]).view_name
    # At a secret address, the choice of language is sent to the page, and never reaches its view.
    return has_a_key or route in SAFE_WITHOUT_A_KEY or "languages" in form.classes


@pytest.mark.parametrize("role", ["visitor", "player", "guest", "manager"])
def test_on_every_page(house, role):
    """Django's own forms too."""
    evening, faults, seen = Evening(), [], 0
    client = evening.client_of(role)
    for stop in stops(evening.row_of):
        if role not in stop.route.get:
            continue
        page = client.get(address := "/" + stop.route.address.format(**evening.places))
        if not page.get("Content-Type", "").startswith("text/html"):
            continue
        forms = forms_on(page)
        seen += len(forms)
        faults += [f"{address} posts to {form.action}" for form in forms if not is_protected(form)]
        is_whole = "<html" in page.text  # a part is put into a page that has the files
        if forms and is_whole and not all(re.search(each, page.text) for each in SHOWS_SENDING):
            faults.append(f"{address} does not show that a form is on its way")
    assert faults == []
    assert seen > 10


def test_in_every_template():
    """Also the forms that a page has only now and then."""
    faults, folder = [], Path(settings.TEMPLATES[0]["DIRS"][0])
    for path in folder.rglob("*.html"):
        name = path.relative_to(folder).as_posix()
        for form in re.findall(r"(?is)<form[^>]*method=.?post.*?</form>", path.read_text("utf-8")):
            action = re.match(r"<form[^>]*action=\"{% url '(.*?)'", form)
            route = action[1] if action else ROUTES_OF_TEMPLATES.get(name)
            if not ("{% once %}" in form or 'name="key"' in form or route in SAFE_WITHOUT_A_KEY):
                faults.append(f"{name}: {form[:80]}")
    assert faults == []
