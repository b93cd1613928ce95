"""What keeps the source and the manual easy to find one's way in. import-linter does the rest."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

from games.catalog import GAMES

ROOT = Path(__file__).parents[1]
PACKAGES = ("accounts", "cashier", "casino", "core", "games", "nights")
SOURCES = [
    path
    for package in PACKAGES
    for path in sorted((ROOT / package).rglob("*.py"))
    if not {"locale", "migrations"} & {*path.relative_to(ROOT).parts}
]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NAMED_BY_DJANGO = {"Command", "DatabaseWrapper"}


def text_of(path):
    return path.read_text(encoding="utf-8")


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links_in(page):
    for markdown, html in re.findall(r'\]\((?!http)(\S+?)\)|src="(.+?)"', text_of(page)):
        target, _, anchor = (markdown or html).partition("#")
        yield (page.parent / target).resolve() if target else page.resolve(), anchor


@pytest.mark.parametrize("folder", ["casino", "games/live"])
def test_a_folder_of_folders_has_few_loose_modules(folder):
    assert len([*(ROOT / folder).glob("*.py")]) <= 12


def test_every_folder_says_what_belongs_in_it():
    inits = {path.with_name("__init__.py") for path in SOURCES}
    assert [path for path in inits if not ast.get_docstring(ast.parse(text_of(path)))] == []


def test_a_class_name_means_one_thing():
    """Though each game may have its own `Rules` or `Bet`."""
    homes = defaultdict(set)
    for path in SOURCES:
        package, folder, *_ = path.relative_to(ROOT).parts
        home = "a game" if package == "games" and folder in GAMES else path
        for node in ast.parse(text_of(path)).body:
            if isinstance(node, ast.ClassDef) and node.name not in NAMED_BY_DJANGO:
                homes[node.name].add(home)
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_the_manuals_links_lead_somewhere():
    broken = [
        (page.name, target.name, anchor)
        for page in PAGES
        for target, anchor in links_in(page)
        if not target.exists() or (anchor and anchor not in anchors_in(target))
    ]
    assert broken == []


def test_the_files_that_the_manual_names_exist():
    tops = "|".join([*PACKAGES, "benchmarks", "scripts", "static", "templates", "tests"])
    named = {
        path for page in PAGES for path in re.findall(rf"`((?:{tops})/[\w./-]*)`", text_of(page))
    }
    missing = [
        path
        for path in named
        if not re.search("/[A-Z]+/", path)  # a placeholder
        and not (ROOT / path).exists()
        and not (ROOT / "templates" / path).exists()
    ]
    assert missing == []


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    assert {page.resolve() for page in PAGES[1:]} <= {target for target, _ in links_in(PAGES[0])}
    shown = {target for page in PAGES for target, _ in links_in(page)}
    assert {path.resolve() for path in (ROOT / "docs" / "images").glob("[!.]*")} <= shown
