"""Every route and every task of the back office, by GET and POST, as each kind of person."""

import re
import runpy
from contextlib import contextmanager
from copy import deepcopy
from datetime import date
from typing import NamedTuple

import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, resolve
from django.utils.http import urlsafe_base64_encode

from accounts.backoffice.tasks import Takes
from accounts.login import PASSWORD_BACKEND
from accounts.models import Attempts, Exclusion, Player, User
from cashier.ledger import accounts_of
from cashier.models import Account, BrentPrice, Limit
from casino import urls
from casino.files import kinds
from casino.setup.first_staff import setup_path
from casino.setup.roles import ROLES
from games.models import Round
from nights.desk.top_ups import give_top_up
from nights.desk.volunteers import invite
from nights.models import NightProjector, Projector
from tests.routes import doors
from tests.routes.doors import ANYONE, DOOR, NOBODY, STAFF, Route, form, page
from tests.support.back_office import do, member_of
from tests.support.house import Worker, guest, new_id
from tests.support.nights import HOST, arrived, ended, opened, ticket_for
from tests.support.people import PASSWORD
from tests.support.volunteers import SMALL, on_duty

PERSONAL = ("Anastasia", "Zubizarreta", "12345678Z", "Calle Reservada", "1971")
GUESTS_NAME = "Eulàlia Puigdomènech"
WAYS_IN = ("/login/", "/admin/login/", "/register/")


class Stop(NamedTuple):
    pattern: str | None
    route: Route


@pytest.fixture(autouse=True)
def with_every_route(settings):
    """`/metrics` is there only if it has a token when the routes are read."""
    settings.METRICS_TOKEN = "a-token-that-nobody-sends"
    routes = runpy.run_path(urls.__file__)["urlpatterns"]
    settings.ROOT_URLCONF = type("Routes", (), {"urlpatterns": routes})


def patterns(entries=None, prefix=""):
    for entry in get_resolver().url_patterns if entries is None else entries:
        if hasattr(entry, "url_patterns"):
            yield from patterns(entry.url_patterns, prefix + str(entry.pattern))
        else:
            # The admin lists its apps in the order in which they happened to be imported.
            in_order = re.sub(r"\w+(\|\w+)+", _sorted_choices, str(entry.pattern))
            yield prefix + in_order, entry.callback


def _sorted_choices(match):
    return "|".join(sorted(match[0].split("|")))


def listings():
    return {each.url_prefix: each for each in admin.site._registry.values()}


def stops(row_of=lambda name: 1):
    for pattern, route in doors.PAGES.items():
        yield Stop(pattern, route._replace(address=route.address or pattern))
    for route in doors.OF_A_NIGHT:
        yield Stop(None, route)
    for address in doors.CLOSED:
        yield Stop(None, Route(address=address))
    for kind, who in doors.IMPORTS.items():
        address = f"admin/files/import/{kind}/" + "?night={night}" * kinds.IMPORTS[kind].of_a_night
        yield Stop("admin/files/import/<slug:kind>/", form(who, address))
    for kind, who in doors.EXPORTS.items():
        address = f"admin/files/export/{kind}/" + "?night={night}" * kinds.EXPORTS[kind].of_a_night
        yield Stop("admin/files/export/<slug:kind>/", page(who, address))
    for name, listing in doors.LISTINGS.items():
        root, row = f"admin/{name}/", row_of(name)
        for tail, get, post in (
            ("", listing.view, listing.view),
            ("add/", listing.add, listing.add),
            ("<path:object_id>/", STAFF, STAFF),  # only leads to the next
            ("<path:object_id>/change/", listing.view, listing.change),
            ("<path:object_id>/history/", listing.view, listing.view),
            ("<path:object_id>/delete/", NOBODY, NOBODY),
        ):
            address = root + tail.replace("<path:object_id>", str(row))
            yield Stop(root + tail, Route(get, post, address))
        for task, who in (listing.tasks | {"unknown": NOBODY}).items():
            yield Stop(f"{root}do/<slug:name>/", form(who, f"{root}do/{task}/?ids={row}"))


def test_the_walk_knows_every_route_task_and_role():
    assert {stop.pattern for stop in stops()} - {None} == dict(patterns()).keys()
    tasks = {name: each.tasks.keys() for name, each in listings().items()}
    assert {name: each.tasks.keys() for name, each in doors.LISTINGS.items()} == tasks
    assert (doors.IMPORTS.keys(), doors.EXPORTS.keys()) == (
        kinds.IMPORTS.keys(),
        kinds.EXPORTS.keys(),
    )
    assert ROLES.keys() == STAFF


def test_no_route_is_exempt_from_the_check_on_forged_forms():
    assert not [name for name, view in patterns() if getattr(view, "csrf_exempt", False)]


class Evening:
    """Ana has played and has a stake on the table. Bo is the player who walks.

    The night `spring` is open, and Lali has come to it. Gala is its guest who walks, and Pia one
    of `winter`, which is over.
    """

    def __init__(self):
        setup, owner = setup_path(), Client()
        owner.force_login(User.objects.create_superuser("owner"), PASSWORD_BACKEND)
        self.bo = guest("Bo").player
        ana = guest("Ana", document=PERSONAL[2], name=PERSONAL[:2], born=date(1971, 3, 9))
        self.ana = ana.player
        Player.objects.filter(pk=self.ana.pk).update(address=PERSONAL[3])
        wheel, european = Worker("wheel"), Worker("european")
        wheel.do(ana, "bet", spot="red", stake="1"), wheel.do(ana, "ready")
        wheel.do(ana, "say", text="Hello"), european.do(ana, "bet", spot="red", stake="1")
        Worker("harvest").do(ana, "insert", amount="5")
        Exclusion.objects.create(document="X1234567L", reason="other")
        BrentPrice.objects.create(date="2026-07-10", price=80_00)
        do(owner, "casino/night/announce", words="Welcome")
        do(owner, "casino/projector/make_link", table=wheel.table.pk)
        self.projector = Projector.objects.get()
        self.past_night = opened("winter", season="league", raffle_prizes=["A ham"])
        self.pia = arrived(self.past_night, "Pia")
        ended(self.past_night)
        self.night = opened("spring", season="league", raffle_prizes=["A cheese"])
        self.gala = arrived(self.night, "Gala")
        self.ticket = arrived(self.night, "Lali", name=GUESTS_NAME).ticket
        self.held = ticket_for(self.night, hold="age")  # the door sees no others
        self.secrets = list(Round.objects.unfinished().values_list("secret", flat=True))
        self.secrets.append(self.night.raffle.secret)
        self.places = {
            "night": self.night.slug,
            "past_night": self.past_night.slug,
            "season": self.night.season,
            "ticket": self.ticket.pk,
            "unused_code": ticket_for(self.night).code,
            "uid": urlsafe_base64_encode(str(self.ana.user_id).encode()),
            "setup": setup.split("/")[2],
            "open_round": european.round,
            "projector": self.projector.token,
            "show": NightProjector.objects.get_or_create(night=self.night)[0].token,
            "projector_id": self.projector.pk,
            "projector_type": ContentType.objects.get_for_model(Projector).pk,
        }
        self.places |= self._at_the_desk()
        self.clerk = User.objects.create(username="clerk", is_staff=True)

    def _at_the_desk(self):
        self.night.offers = [SMALL]
        self.night.save()
        pau, awaited = on_duty(self.night, "Pau"), invite(self.night, "Quim", HOST)
        return {
            "top_up": give_top_up(self.ticket, SMALL, "tap", pau.user).pk,
            "past_ticket": self.pia.ticket.pk,
            "invitation": awaited.token,
            "volunteer": awaited.get_absolute_url().removeprefix("/"),
        }

    def client_of(self, role):
        if role in STAFF:
            return member_of(role)
        if role in {"guest", "past-guest"}:
            return (self.gala if role == "guest" else self.pia).client()
        client = Client()
        if role == "player":
            client.force_login(self.bo.user, PASSWORD_BACKEND)
        return client

    def row_of(self, name):
        chosen = {"accounts/user": self.clerk.pk, "games/round": self.places["open_round"]}
        chosen |= dict.fromkeys(["accounts/player", "cashier/purse"], self.ana.pk)
        chosen |= {"nights/ticket": self.held.pk}
        return chosen.get(name) or listings()[name].model._default_manager.latest("pk").pk

    def fields(self):
        """Enough to get most forms carried out, and Ana named in every way that one might take."""
        naming_ana = dict.fromkeys(["player", "player_id", "pk", "id"], self.ana.pk)
        naming_ana |= {"user": self.ana.user_id, "nickname": "Ana", "username": "Ana"}
        passwords = dict.fromkeys(["new_password1", "new_password2"], PASSWORD)
        money = {"amount": "1", "key": new_id(), "direction": 1, "form": "limits", "losses": "1"}
        return naming_ana | passwords | money | {"why": "Because"}

    def all_about_ana(self):
        return (
            Player.objects.filter(pk=self.ana.pk).values().get(),
            User.objects.filter(pk=self.ana.user_id).values().get(),
            list(Account.objects.filter(name__in=accounts_of(self.ana.pk)).order_by("pk").values()),
            list(Limit.objects.filter(player=self.ana).values()),
        )


@pytest.fixture
def evening(house):
    return Evening()


@contextmanager
def undone(client):
    """Gives the statements that wrote, and then takes them back."""
    cookies, writes = deepcopy(client.cookies), []

    def note(execute, sql, *arguments):
        counts_an_attempt = Attempts._meta.db_table in sql  # which refused ones are too
        if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")) and not counts_an_attempt:
            writes.append(sql)
        return execute(sql, *arguments)

    with transaction.atomic(), connection.execute_wrapper(note):
        yield writes
        transaction.set_rollback(True)
    client.cookies = cookies


def is_served(response):
    if response.status_code == 302:
        # The admin sends a stranger from its logout to its front page, and so to its login.
        from_logout = response.wsgi_request.path == "/admin/logout/"
        return not (response.url.startswith(WAYS_IN) or (from_logout and response.url == "/admin/"))
    if response.wsgi_request.path == "/healthz" and response.status_code == 503:
        return True  # no clock runs in this process, and it says so
    assert response.status_code in {200, 401, 403, 404, 405}, response.wsgi_request
    return response.status_code == 200


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_each_route_serves_those_it_is_for_and_nobody_else(evening, role):
    client, fields, ana = evening.client_of(role), evening.fields(), evening.all_about_ana()
    faults, personal_data_seen = [], set()
    for stop in stops(evening.row_of):
        address = "/" + stop.route.address.format(**evening.places)
        for method in ("get", "post"):
            with undone(client) as writes:
                asked = address if "?" in address else f"{address}?player={evening.ana.pk}"
                is_list = (resolve(address.partition("?")[0]).url_name or "").endswith("changelist")
                if method == "get":
                    response = client.get(address if is_list else asked)
                else:
                    response = client.post(address, fields)
                shown = response.getvalue().decode(errors="replace") + response.get("Location", "")
                served, may = is_served(response), role in getattr(stop.route, method)
                found = {
                    "is served": served and not may,
                    "is refused": may and not served,
                    "writes, though refused": writes and not served,
                    "writes on a GET": writes and method == "get" and "/export/" not in address,
                    "acts for Ana": writes and role not in STAFF and evening.all_about_ana() != ana,
                    "gives away a secret": any(secret in shown for secret in evening.secrets),
                    "names a guest": GUESTS_NAME in shown and role not in STAFF,
                    "gives away a ticket": evening.ticket.code in shown and role not in STAFF,
                }
            faults += [f"{method} {address} {fault}" for fault, holds in found.items() if holds]
            personal_data_seen |= {(detail, address) for detail in PERSONAL if _has(shown, detail)}
    assert faults == []
    if role in DOOR:  # which shows that the walk would notice
        assert {detail for detail, _where in personal_data_seen} == set(PERSONAL)
    else:
        assert personal_data_seen == set()


def _has(text, detail):
    return detail in text and re.search(rf"(?<![\w.,]){detail}\b", text)


def test_a_lists_menu_offers_a_task_only_to_those_who_may_do_it(evening):
    clients = {role: evening.client_of(role) for role in ANYONE}
    for name, listing in listings().items():
        in_the_menu = [task for task, each in listing.tasks.items() if each.takes is Takes.MANY]
        for task in (*in_the_menu, "delete_selected"):
            chosen = {"action": task, "index": 0, "_selected_action": evening.row_of(name)}
            offered = set()
            for role, client in clients.items():
                with undone(client) as writes:
                    response = client.post(f"/admin/{name}/", chosen | {"post": "yes"})
                assert not writes
                if "admin/task.html" in [template.name for template in response.templates]:
                    offered.add(role)
            assert offered == doors.LISTINGS[name].tasks.get(task, NOBODY), (name, task)
