"""The check that holds what is served to the oldest browsers."""

import subprocess

import pytest

from scripts.browsers.check import ROOT, Allowance, Use, complaints, served_files, uses_in
from tests.support.node import MODULES, require_node

TOO_NEW = [
    ("css", "a:has(b) { color: red }", "selectors.has"),
    ("css", "a { container-type: size }", "properties.container-type"),
    ("css", "@container (min-width: 3rem) { a { color: red } }", "at-rules.container"),
    ("css", "a { --width: min(3cqw, 1rem) }", "container_query_length_units"),
    ("css", "a { height: calc(100dvh - 1px) }", "viewport_percentage_units_dynamic"),
    ("css", "a { height: 100svh }", "viewport_percentage_units_small"),
    ("css", "a { --line: color-mix(in srgb, red, blue) }", "color-mix"),
    ("css", "a { color: rgb(from red r g b) }", "relative_syntax"),
    ("css", "a { translate: 1px }", "properties.translate"),
    ("css", "a { overflow: clip }", "overflow.clip"),
    ("css", "a { appearance: none }", "properties.appearance"),
    ("css", "a { display: flex; justify-content: end }", "justify-content.end"),
    ("css", "a { display: flex; align-items: end }", "end_in_flex"),
    ("css", "a { & b { color: red } }", "selectors.nesting"),
    ("css", "a { b { color: red } }", "unreadable"),
    ("css", "@media (width < 30rem) { a { color: red } }", "range_syntax"),
    ("css", "a:hover, a:focus-visible { color: red }", "focus-visible, in a list"),
    ("css", "@supports (display: grid) { a { height: 1dvh } }", "units_dynamic"),
    ("js", "[1].findLast(Boolean)", "Array.findLast"),
    ("js", "export const last = (anything) => anything.at(-1)", ".at"),
    ("js", "export const open = (anything) => anything.showModal()", "showModal"),
    ("js", "document.createElement('dialog').close()", "HTMLDialogElement.close"),
    ("js", "AbortSignal.timeout(1)", "AbortSignal.timeout_static"),
    ("js", "structuredClone({})", "structuredClone"),
    ("js", "new window.BroadcastChannel('a')", "BroadcastChannel"),
    ("js", "const { hasOwn } = Object", "Object.hasOwn"),
    ("js", "crypto.randomUUID()", "Crypto.randomUUID"),
    ("js", "crypto.subtle", "Crypto.subtle"),  # these three are old enough, but need HTTPS
    ("js", "const { clipboard } = navigator", "Navigator.clipboard"),
    ("js", "caches.open('a')", "caches"),
    ("js", "new Map().keys().map(String)", "Iterator.map"),
    ("js", "document.body.inert = true", "HTMLElement.inert"),
    ("js", "document.body.style.rotate = '1deg'", "properties.rotate"),
    ("js", "document.body.animate({ scale: [0, 1] })", "properties.scale"),
    ("js", "document.body.matches(':focus-visible')", "focus-visible"),
    ("js", "addEventListener('scrollend', print)", "scrollend_event"),
    ("js", "/(?<=a)b/", "lookbehind_assertion"),
    ("js", "await fetch('/')", "await.top_level"),
    ("js", "class A { static {} }", "initialization_blocks"),
    ("js", "const a = [1]; class A { b = a[(0)] }", "public_class_fields"),
    ("html", "<dialog></dialog>", "elements.dialog"),
    ("html", "<p {% if shut %}inert{% endif %}></p>", "global_attributes.inert"),
    ("html", "<template><p popover></p></template>", "global_attributes.popover"),
]
FINE = [
    ("css", "a { aspect-ratio: 1; inset: 0; width: min(1vw, 1rem) } :is(a, b) { gap: 0 }"),
    ("css", "@supports (height: 1dvh) { a { height: 100dvh } }"),
    ("css", "a { -webkit-appearance: none; appearance: none }"),
    ("css", "a { display: grid; align-content: start; align-items: end }"),
    ("js", "class A { #b = 1; #c() { this.#b ??= 2 } }"),
    ("js", "const own = { at() {}, findLast() {} }; own.at(); own.findLast()"),
    ("js", "export const when = async (message) => [message.at, (await fetch('/')).json()]"),
    ("html", "<details><summary>{{ dialog }}</summary>{# <dialog> #}</details>"),
]


@pytest.fixture(scope="module")
def features_in(tmp_path_factory):
    """By source, from one run of the check."""
    require_node()
    folder, files = tmp_path_factory.mktemp("sources"), {}
    for number, (suffix, source, *_) in enumerate(TOO_NEW + FINE):
        files[source] = folder / f"{number}.{suffix}"
        files[source].write_text(source)
    uses = uses_in(files)
    return {source: [use.feature for use in uses if use.file == source] for source in files}


@pytest.mark.parametrize(("source", "feature"), [case[1:] for case in TOO_NEW])
def test_a_feature_above_the_floor_is_found(features_in, source, feature):
    assert any(found.endswith(feature) for found in features_in[source]), features_in[source]


@pytest.mark.parametrize("source", [source for _, source in FINE])
def test_what_the_floor_has_is_let_through(features_in, source):
    assert features_in[source] == []


def test_an_allowance_covers_only_its_features_in_its_files_and_must_be_needed():
    uses = [Use(file, 1, feature, ["chrome 100"]) for file in ("a.js", "b.js") for feature in "xy"]
    assert complaints(uses, [Allowance(["x", "z"], ["a.*"], "guarded")]) == [
        "a.js:1: y is not in chrome 100",
        "b.js:1: x is not in chrome 100",
        "b.js:1: y is not in chrome 100",
        "allowed.toml: nothing needs z any more",
    ]


def test_the_check_covers_our_files_the_vendored_ones_and_the_admins():
    assert served_files().keys() > {
        "static/casino/css/base.css",
        "static/vendor/noble-hashes/sha2.js",
        "templates/casino/base.html",
        "django/contrib/admin/static/admin/js/actions.js",
    }


def test_the_notice_for_older_browsers_is_es5():
    require_node()
    script = ROOT / "static/casino/js/old-browser.js"
    acorn = subprocess.run(["node", MODULES / "acorn/bin/acorn", "--ecma5", "--silent", script])
    assert acorn.returncode == 0


def test_the_vendored_library_is_the_published_one():
    require_node()
    vendored, published = ROOT / "static/vendor/noble-hashes", MODULES / "@noble/hashes"
    version = (vendored / "README.md").read_text().split()[2]
    assert f'"version": "{version}"' in (published / "package.json").read_text()
    for path in [vendored / "LICENSE", *vendored.glob("*.js")]:
        assert path.read_bytes() == (published / path.name).read_bytes(), path.name
