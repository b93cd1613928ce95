"""Each quick way gives what the usual one does."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

import pytest
from django.db.models import Model
from django.template import Context, Engine
from django.utils import timezone, translation

from accounts.models import Player, User
from cashier.models import Account, Transfer
from core.drafts import draft
from core.frozen import changed
from core.sql import Prepared
from games.models import Event, Move, NightGuest, Seat, Share, StandingStake, Table
from nights.models import Ticket
from tests.support.house import joined
from tests.support.nights import arrived, opened, ticket_for


def held(row):
    """Its fields, and those of all that came with it."""
    return row and {name: value for name, value in vars(row).items() if name != "_state"}


def whole(row, seen=()):
    if not isinstance(row, Model) or any(row is each for each in seen):
        return None
    related = {name: whole(each, (*seen, row)) for name, each in row._state.fields_cache.items()}
    return type(row), held(row), row._state.adding, row._state.db, related


@pytest.mark.parametrize(
    "model", [Account, Event, Move, NightGuest, Seat, Share, StandingStake, Transfer]
)
def test_a_draft_is_a_new_row(model):
    assert whole(draft(model)) == whole(model())
    with pytest.raises(TypeError, match="has no colour"):
        draft(model, colour="red")


def test_a_changed_copy_is_what_replace_gives():
    @dataclass(frozen=True)
    class Hand:
        cards: tuple
        stake: int = 0

        @cached_property
        def total(self):
            return sum(self.cards)

    hand = Hand((10, 5), 100)
    assert hand.total == 15
    assert changed(hand, cards=(10, 5, 6)) == replace(hand, cards=(10, 5, 6))
    assert (changed(hand, cards=(10, 5, 6)).total, hand.total) == (21, 15)
    with pytest.raises(TypeError, match="has no steak"):
        changed(hand, steak=5)


@pytest.mark.parametrize(
    "write",
    [
        lambda: Ticket.objects.select_related("night", "guest__player__user"),
        lambda: User.objects.select_related("player").order_by("pk"),
        lambda: Table.objects.select_related("round").defer("round__record", "memory"),
        lambda: Table.objects.only("slug"),
    ],
)
def test_a_prepared_query_makes_the_objects_that_the_orm_does(house, write):
    arrived(night := opened(), "Marta")
    ticket_for(night)
    User.objects.create(username="porter")
    assert [whole(each) for each in Prepared(write).objects()] == [whole(each) for each in write()]


def test_a_prepared_querys_arguments_may_be_none_later_or_many(house):
    night, player = opened(), joined("Ana")
    tables = Prepared(lambda night: Table.objects.filter(night=night).values_list("pk"))
    for night_id in (None, night.pk, None):
        assert tables.rows(night=night_id) == [
            *Table.objects.filter(night=night_id).values_list("pk")
        ]

    seen = Prepared(lambda now: Player.objects.filter(last_seen__lt=now + timedelta(hours=1)))
    assert seen.first(now=timezone.now() - timedelta(minutes=59)) == player
    assert seen.first(now=timezone.now() - timedelta(minutes=61)) is None

    among = Prepared(lambda ids: Player.objects.filter(pk__in=ids))
    assert among.objects(ids=[*range(-40, 0), player.pk]) == [player]


PAGE = """{% load browsers i18n static %}
{% translate "Lobby" %} {% static "casino/chip.svg" %} {% url "lobby" %}
{% translate word %} {% translate "Lobby"|upper %} {% static word %} {% url "table" word %}
{% get_static_prefix %} {% get_static_prefix as prefix %}{{ prefix }} {% old_browser_notice %}
{% translate "Lobby" as kept %}{{ kept }} {% url "table" "wheel" as wheel %}{{ wheel }}
{% if word == "Cashier" %}{% blocktranslate %}History{% endblocktranslate %}{% else %}…{% endif %}
{% blocktranslate with name=word %}Welcome, {{ name }}{% endblocktranslate %}
{% blocktranslate %}{{ word }}{% endblocktranslate %}
{% for each in word %}{% translate "Rules" %}{{ each }}
{% empty %}{% translate "Close" %}{% endfor %}
"""


def test_a_folded_template_draws_what_a_plain_one_does():
    found = [("django.template.loaders.locmem.Loader", {"page": PAGE})]
    libraries = {name: f"django.templatetags.{name}" for name in ("i18n", "static")}
    libraries["browsers"] = "casino.templatetags.browsers"
    folded, plain = (
        Engine(loaders=loaders, libraries=libraries).get_template("page")
        for loaders in ([("core.template_loader.Loader", found)], found)
    )
    assert len(folded.nodelist) < len(plain.nodelist)
    for language in ("es", "ca", "en-gb", "es"):
        for word in ("Cashier", "Standings"):
            with translation.override(language):
                assert folded.render(Context({"word": word})) == plain.render(
                    Context({"word": word})
                )
