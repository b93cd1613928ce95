"""Every refusal in the source has words for people, in every language, and shows no code."""

import ast
import re
from functools import cache

import polib
import pytest
from django.conf import settings
from django.utils import translation

from core.refusals import Refusal
from core.translation import in_words
from games.live.protocol.refusals import refused
from games.roulette.rules import RULE_SETS
from scripts import catalogues
from tests.support.house import Worker, guest, set_floor
from tests.support.refusal_sites import PASSED_ON, ROOT, UNKNOWN, Source, sites_in, sources

LANGUAGES = [code for code, _name in settings.LANGUAGES]
PLACEHOLDER = re.compile(r"%\((\w+)\)s")
IDENTIFIER = re.compile(r"\b[a-z]+_[a-z_]+\b|\b[a-z]+-\d\b|\b[a-z]+[A-Z]\w*|\b[A-Z]+_[A-Z_]+\b")
MACHINE_DETAIL = re.compile(r"^quoted\(|\.(id|pk|code|slug|name|value)$|^\w*_?id$|\.join\(")

# Where a guest's tap can be refused. The rest answer staff's files and the command line, and
# must name the keys and variables that are wrong.
GUESTS_MEET = re.compile(
    r"accounts/(?!backoffice)|cashier/(counter|limits|money)|casino/joining"
    r"|games/(live/|engine/(game|commands)|\w+/(game|limits|croupier))"
)
# Only a program can send what these refuse, and they quote it back.
FOR_PROGRAMS = {"invalid_message", "invalid_spot"}
# What the guest typed into the box themselves.
TYPED = {"text", "number", "document"}


@cache
def all_sites():
    return [site for site in sites_in(sources()) if site.message != PASSED_ON]


@cache
def translated(language, domain="django"):
    return {
        each.msgid
        for each in polib.pofile(catalogues.path_of(language, domain))
        if each.translated()
    }


def faults_of(site, language, codes=()):
    if site.message == UNKNOWN:
        yield "its words cannot be found"
        return
    wanted = set(PLACEHOLDER.findall(site.message))
    if not site.has_more_details and wanted - site.details.keys():
        yield f"nothing fills {sorted(wanted - site.details.keys())}"
    if not re.search(r"[A-Za-z]", PLACEHOLDER.sub("", site.message)):
        return  # it only joins other refusals
    if language != settings.LANGUAGE_CODE and site.message not in translated(language):
        yield "untranslated"
    with translation.override(language):
        shown = in_words(Refusal("any", site.message, **dict.fromkeys(wanted, "7")))
    yield from codes_in(shown, site, codes)


def codes_in(shown, site, codes):
    if re.search(r"%[(s%]|\{\w*\}", shown):
        yield f"a placeholder shows in {shown!r}"
    if " " not in shown or any(code in shown for code in codes if "_" in code):
        yield f"a code shows in {shown!r}"
    if GUESTS_MEET.match(site.place) and site.code not in FOR_PROGRAMS:
        if IDENTIFIER.search(shown):
            yield f"an identifier shows in {shown!r}"
        for name in set(PLACEHOLDER.findall(site.message)) - TYPED:
            if MACHINE_DETAIL.search(site.details.get(name, "")):
                yield f"{name} is filled with {site.details[name]}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_has_whole_words_and_no_code(language):
    codes = {site.code for site in all_sites() if site.code}
    found = [
        f"{site.place}: {fault}"
        for site in all_sites()
        for fault in faults_of(site, language, codes)
    ]
    assert found == []


def test_the_search_reaches_every_file_and_every_documented_code():
    making = {
        path.relative_to(ROOT).as_posix()
        for package in ("accounts", "cashier", "casino", "core", "games", "nights")
        for path in (ROOT / package).rglob("*.py")
        if re.search(r"raise Refusal\(", path.read_text("utf-8"))
    }
    assert making <= {site.place.partition(":")[0] for site in sites_in(sources())}
    table = (ROOT / "docs" / "socket.md").read_text("utf-8").partition("| Error |")[2]
    documented = re.findall(r"^\| `(\w+)` \|", table.partition("\n\n")[0], re.MULTILINE)
    assert len(documented) > 10
    assert set(documented) <= {site.code for site in all_sites()}


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('Refusal("late", words_for(code))', "cannot be found"),
        ('Refusal("late", "round_closed")', "a code shows"),
        ('Refusal("late", "Never marked for translation.")', "untranslated"),
        ('Refusal("late", gettext_noop("Your purse holds only %(held)s."))', "nothing fills"),
        ('Refusal("late", "Only {held} left.")', "a placeholder shows"),
        ('Refusal("late", "Over the max_stake here.")', "an identifier shows"),
        ('Refusal("late", "No bet %(bet)s here.", bet=quoted(command_id))', "is filled with"),
    ],
)
def test_a_bad_refusal_is_found(line, fault):
    (site,) = sites_in([Source("games/live/new.py", f"raise {line}", {"known": "nothing"})])
    assert any(fault in each for each in faults_of(site, "es"))


def test_no_form_or_page_refuses_in_unmarked_words_or_with_a_code():
    found = []
    for source in sources():
        said = [call.args[0] for call in source.calls_to("ValidationError") if call.args]
        said += [call.args[1] for call in source.calls_to("add_error")]
        said += [
            call.args[1]
            for call in source.calls
            if re.fullmatch(r"messages\.(error|warning)", ast.unparse(call.func))
        ]
        found += [
            f"{source.name}:{words.lineno}"
            for words in said
            if isinstance(words, ast.Constant | ast.JoinedStr)
            or re.fullmatch(r"str\(refusal\)|refusal|.*\.(code|message)", ast.unparse(words))
        ]
    assert found == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_fills_a_tables_refusals_is_in_words_too(house, language):
    set_floor(
        {"slug": "low", "name": "Low", "game": "roulette", "rules": "european"} | {"max_stake": "1"}
    )
    ana, wheel, cards = guest("Ana"), Worker("low"), Worker("classic")
    worded = [name for name in RULE_SETS["european"].spots if name[0].isalpha()]
    orders = [wheel.order(ana, "bet", spot=spot, stake="2") for spot in worded]
    orders += [table.order(ana, "withdraw", bet="b-1") for table in (wheel, cards)]
    refusals = [answer for _order, answer in wheel.commit(*orders).answers]
    while "stand" not in (turn := cards.snapshot(ana).get("turn", {})).get("legal", ()):
        assert "legal" not in turn, "these seeded cards must not begin with insurance"
        cards.do(ana, "bet", stake="1"), cards.do(ana, "ready")
    choice = cards.order(ana, "act", turn=turn["turn"], action="insure")
    refusals.append(cards.commit(choice).answers[0][1])

    shown = [refused("a", refusal, language)["message"] for refusal in refusals]
    assert len(set(shown)) == len(worded) + 2
    assert not list(filter(IDENTIFIER.search, shown))
    if language != settings.LANGUAGE_CODE:
        assert not re.findall(
            r"\b(?:red|black|odd|even|low|dozen|hit|stand|insure)\b", " ".join(shown)
        )


def codes_let_out(script):
    """Uses of a message's `error` that are no comparison, and of an exception's own text."""
    bare = re.sub(r'"[^"\n]*"', '""', script)
    taken_apart = re.compile(r"\(\{[^}]*\berror\b[^}]*\}")
    field = r"\berror\b" if taken_apart.search(bare) else r"(?<!console)\.error\b"
    let_out = rf"{field}(?! [!=]==| instanceof)|\berror\.(?:message|name)"
    return re.findall(let_out, taken_apart.sub("", bare))


class TestInTheBrowser:
    """A script shows the server's words or its own marked ones, and never a code."""

    scripts = {
        path.relative_to(ROOT).as_posix(): re.sub(
            r"(?s)/\*.*?\*/|(?<!:)//[^\n]*", "", path.read_text("utf-8")
        )
        for path in (ROOT / "static").rglob("*.js")
        if "vendor" not in path.parts
    }

    def test_a_refusals_code_is_only_ever_compared(self):
        assert codes_let_out("notify(answer.error)")
        assert codes_let_out('table.on("refused", ({ error }) => notify(`No: ${error}`))')
        assert codes_let_out("try { go(); } catch (error) { notify(error.message); }")
        assert [name for name, text in self.scripts.items() if codes_let_out(text)] == []

    def test_no_page_looks_at_why_a_socket_closed(self):
        handlers = [
            each
            for text in self.scripts.values()
            for each in re.findall(r'(?:onclose =|"close",) (\S+)', text)
        ]
        assert handlers
        assert set(handlers) <= {"()", "null;"}

    def test_a_scripts_own_refusals_are_marked_for_translation(self):
        said = re.compile(
            r"""(?:notify\(|announce\(|setText\([\w.]+, |textContent = |headline: |detail: )"""
            r"""["'`]([^"'`$]*[a-z]{2}[^"'`]*)"""
        )
        assert said.search('notify("Too late", "error")')
        assert [
            (name, each) for name, text in self.scripts.items() for each in said.findall(text)
        ] == []
