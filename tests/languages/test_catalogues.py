"""The catalogues are whole, sound and compiled. `scripts/translations` says what to mend."""

import shutil
import tomllib

import polib
import pytest
from django.conf import settings

from casino.setup.starting_names import STARTING_NAMES
from games.roulette.description import WORDED_SPOTS
from games.roulette.rules import RULE_SETS
from scripts import catalogues

TRANSLATED = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]

each_domain = pytest.mark.parametrize("domain", catalogues.DOMAINS)
each_language = pytest.mark.parametrize("language", TRANSLATED)


def catalogue(language, domain):
    return polib.pofile(catalogues.path_of(language, domain))


@pytest.mark.skipif(not shutil.which("xgettext"), reason="extraction needs GNU gettext")
@each_domain
def test_every_marked_text_is_in_every_catalogue(domain):
    marked = set(map(catalogues.key_of, catalogues.extract(domain)))
    for language in TRANSLATED:
        listed = set(map(catalogues.key_of, catalogue(language, domain)))
        assert marked == listed, "run scripts/translations"


@each_domain
@each_language
def test_every_text_is_translated_with_its_placeholders_and_markup(language, domain):
    assert list(catalogues.faults(catalogue(language, domain))) == []


@each_domain
@each_language
def test_the_compiled_catalogue_is_up_to_date(language, domain):
    compiled = catalogues.path_of(language, domain).with_suffix(".mo").read_bytes()
    is_current = compiled == catalogue(language, domain).to_binary()
    assert is_current, "run scripts/translations"


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ({"msgstr": ""}, "untranslated"),
        ({"msgstr": "<b>%(rate)s%%</b>", "flags": ["fuzzy"]}, "untranslated"),
        ({"msgid_plural": "Rates", "msgstr_plural": {0: "Tasa", 1: ""}}, "untranslated"),
        ({"msgstr": "<b>%(tasa)s%%</b>"}, "other placeholders"),
        ({"msgstr": "<b>%(rate)s%% %</b>"}, "other placeholders"),
        ({"msgstr": "<b>%(rate)s%%"}, "other markup"),
    ],
)
def test_a_bad_translation_is_found(entry, fault):
    (found,) = catalogues.faults([polib.POEntry(msgid="<b>%(rate)s%%</b>", **entry)])
    assert fault in found


def test_the_starting_lobbys_names_are_marked():
    floor = tomllib.loads((settings.PACKAGE_DIR / "setup/starting_floor.toml").read_text("utf-8"))
    assert {table["name"] for table in floor["tables"]} == set(STARTING_NAMES)


def test_the_spots_that_are_words_are_marked():
    spots = {name for rules in RULE_SETS.values() for name in rules.spots}
    assert {name for name in spots if name[0].isalpha()} == set(WORDED_SPOTS)
