"""Case and accents make no difference in any of the staff's searches."""

import pytest
from django.contrib import admin

from accounts.audit_trail import Attribution
from accounts.models import Exclusion, User
from tests.support import nights
from tests.support.house import Worker, guest

# Each list with a search, and how many of its rows are Muñoz's.
LISTS = {
    "accounts/player": 1, "accounts/exclusion": 1, "accounts/user": 1, "accounts/doorentry": 2,
    "accounts/staffaction": 1, "cashier/purse": 1, "cashier/transfer": 4, "games/chatline": 2,
    "games/round": 1, "nights/ticket": 1,
}  # fmt: skip


def found(staff, listing, term):
    return staff.get(f"/admin/{listing}/", {"q": term}).context["cl"].result_count


def test_every_search_is_tried():
    searched = [each.opts for each in admin.site._registry.values() if each.search_fields]
    assert {f"{each.app_label}/{each.model_name}" for each in searched} == LISTS.keys()


def test_every_search_finds_a_name_however_it_is_typed(staff):
    for name, slug, document in [("Muñoz", "wheel", "X1234567L"), ("Pérez", "french", "12345678Z")]:
        table, player = Worker(slug), guest(name)
        table.do(player, "say", text="Hello"), table.do(player, "bet", spot="red", stake="1")
        table.do(guest(f"Friend-{slug}"), "say", text=f"Good luck, {name}")
        Exclusion.objects.create(document=document, name=f"Ana {name}", reason="other")
        nights.ticket_for(nights.planned(f"night-{slug}"), f"Ana {name}")
        User.objects.create(username=f"{name}-door", is_staff=True)
        Attribution(None, f"Asked for by {name}").record("Changed")
    for term in ["munoz", "MUÑOZ", "Mun\N{COMBINING TILDE}oz"]:
        assert {each: found(staff, each, term) for each in LISTS} == LISTS, term
    assert {found(staff, each, "munos") for each in LISTS} == {0}


@pytest.mark.parametrize(
    ("written", "typed"),
    [("ÁNGEL", "angel"), ("Angel", "ángel"), ("Strauß", "strauss"), ("D’Arcy", "d'arcy"),
     ("Marcel·lí", "marcelli"), ("ИВАН", "иван"), ("Ça (50%)", "ca (50%)")],
)  # fmt: skip
def test_names_and_free_text_are_matched_alike(staff, written, typed):
    Exclusion.objects.create(document="X1234567L", name=written, reason="other")
    Attribution(None, written).record("Changed")
    assert found(staff, "accounts/exclusion", typed) == 1
    assert found(staff, "accounts/staffaction", typed) == 1


def test_a_real_name_is_found_by_its_words_in_any_order(staff):
    guest("Pepe", name=("José", "Muñoz Ibáñez")), guest("Other", name=("José", "Pérez"))
    assert found(staff, "accounts/player", "ibanez jose") == 1


@pytest.mark.parametrize("term", ["[", "\\", "%", "_", "\N{COMBINING TILDE}", "ß" * 300, "x" * 999])
def test_odd_input_finds_nothing_and_breaks_nothing(staff, term):
    Worker("wheel").do(guest("Ana"), "say", text="Hello")
    Attribution(None, "Because").record("Changed")
    assert {found(staff, each, term) for each in LISTS} == {0}


def test_a_whole_nickname_finds_only_its_own_rounds_if_two_differ_by_an_accent(staff):
    for name, slug in [("Muñoz", "wheel"), ("Munoz", "french")]:
        Worker(slug).do(guest(name), "bet", spot="red", stake="1")
    for name, played in [("muñoz", "wheel-1"), ("munoz", "french-1")]:
        rounds = staff.get("/admin/games/round/", {"q": name}).context["cl"].result_list
        assert [each.pk for each in rounds] == [played]
