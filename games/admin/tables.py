"""The floor: create, duplicate, change, close and reopen tables and machines."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.text import format_lazy
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.audit_trail import Attribution
from accounts.backoffice.base import StaffAdmin
from accounts.backoffice.editing import tell_what_was_saved
from accounts.backoffice.reports import Plural
from accounts.backoffice.tasks import TaskCall, attribution_of, task
from cashier.templatetags.amounts import amount
from core.refusals import Refusal, gettext_noop
from core.translation import in_words
from games import tables
from games.admin.table_form import BLINDS, TableForm
from games.catalog import GAMES
from games.engine.game import AnyGame, Json
from games.engine.machine import MachineGame
from games.live.writer import halting
from games.models import NightFloor, Table


def _in_turn(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A form that was sent is read, checked and saved under the tables' locks."""

    @wraps(view)
    def locking(self: object, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return view(self, request, *args, **kwargs)
        with transaction.atomic():
            tables.lock_tables()
            return view(self, request, *args, **kwargs)

    return locking


@admin.register(Table)
class TableAdmin(StaffAdmin):
    list_display = ["title", "game_title", "variant", "state", "seated"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        listed = Table.objects.exclude(night__stage=NightFloor.Stage.OVER)  # those never change
        return listed.select_related("night").annotate(seat_count=Count("seats")).order_by("pk")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        games = GAMES.values() if request.user.has_perm("games.add_table") else ()
        buttons = [
            (f"+ {gettext(game.title)}", f"{self.url_of('add')}?game={game.name}") for game in games
        ]
        return super().changelist_view(request, {"buttons": buttons})

    @_in_turn
    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not request.user.has_perm("games.add_table"):
            raise PermissionDenied
        if original := self.get_object(request, request.GET.get("like", "")):
            name = gettext("%(name)s 2") % {"name": original.name}
            return self._edit(request, original.rules, None, {**original.settings, "name": name})
        if game := GAMES.get(request.GET.get("game", "")):
            return self._edit(request, game, None, {})
        return redirect(self.url_of("changelist"))

    @_in_turn
    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not request.user.has_perm("games.change_table"):
            raise PermissionDenied
        if not (table := self.get_object(request, object_id)):
            raise Http404
        initial = {**table.read_settings().written(), "name": table.name, "slug": table.slug}
        return self._edit(request, table.rules, table, initial)

    def buttons_for(self, request: HttpRequest, row: Any) -> list[tuple[Any, str]]:
        rounds = reverse("admin:games_round_changelist")
        duplicate = (_("Duplicate"), f"{self.url_of('add')}?like={row.pk}")
        return [
            *super().buttons_for(request, row),
            *([] if row.night_id else [duplicate]),  # the copy would be the house's
            (_("Its rounds"), f"{rounds}?table__id__exact={row.pk}"),
        ]

    def _edit(
        self, request: HttpRequest, game: AnyGame, table: Table | None, initial: Json
    ) -> HttpResponse:
        form = TableForm(game, table, request.POST or None, initial=initial)
        odds: Any = None
        warns = False
        if form.is_valid():
            is_unseen = form.cleaned_data["previewed"] != form.fingerprint
            if is_unseen and form.allows_short_stacks:
                warns = True
            elif is_unseen and isinstance(game, MachineGame):
                # It may be simulated, so it waits for the page to be drawn, after the locks.
                odds = SimpleLazyObject(lambda: game.describe(form.settings)["odds"])
            else:
                try:
                    self._tell(request, form, _save(form, attribution_of(request, form)))
                    return redirect(self.url_of("changelist"))
                except Refusal as refusal:
                    form.add_error(None, in_words(refusal))
        return self.page(
            request,
            "admin/games/table.html",
            warns=warns,
            title=table.title
            if table
            else gettext("New: %(game)s") % {"game": gettext(game.title)},
            buttons=self.buttons_for(request, table) if table else [],
            form=form,
            is_machine=isinstance(game, MachineGame),
            odds=odds,
            method=lambda: gettext(odds.method) % odds.details,
        )

    def _tell(self, request: HttpRequest, form: TableForm, changed: list[str]) -> None:
        name = form.cleaned_data["name"]
        if not form.table:
            created = gettext("Created %(name)s. It is in the lobby now.") % {"name": name}
            self.message_user(request, created, "success")
            return
        tell_what_was_saved(request, Table(name=name).title, form, changed)
        if set(changed) - {"name"}:
            self.message_user(request, gettext("The new settings apply from the next round."))

    @admin.display(description=_("name"), ordering="name")
    def title(self, table: Table) -> str:
        return str(table)

    @admin.display(description=_("game"))
    def game_title(self, table: Table) -> str:
        return gettext(table.rules.title)

    @admin.display(description=_("rules"))
    def variant(self, table: Table) -> str:
        name = gettext(table.settings.get("rules") or table.settings.get("mode", ""))
        blinds = [amount(table.settings[each]) for each in BLINDS if each in table.settings]
        return f"{name} · {' / '.join(blinds)}" if blinds else name

    @admin.display(description=_("state"))
    def state(self, table: Table) -> str:
        if table.fault:
            return gettext("Halted by a fault")
        if not table.is_open:
            return gettext("Closed")
        if table.night and table.night.stage != NightFloor.Stage.OPEN:
            return table.night.get_stage_display()
        return gettext("Stopped") if table.stopped_on else gettext("Open")

    @admin.display(description=_("players"))
    def seated(self, table: Any) -> int:
        return int(table.seat_count)

    @task(
        _("Close"),
        "games.change_table",
        format_lazy(
            "{} {}",
            _(
                "A round with bets is played to its end, and no new bets are taken after it. Of "
                "bets that stand from round to round, those that can be taken back are returned, "
                "and the rest are played out."
            ),
            _("Stacks then go back into their players’ chips."),
        ),
        applies_to=lambda table: table.is_open,
        otherwise=ngettext_lazy(
            "%(count)s table was already closed: %(names)s.",
            "%(count)s tables were already closed: %(names)s.",
            "count",
        ),
    )
    def close(self, call: TaskCall) -> None:
        closed = ngettext_lazy(
            "Closed %(count)s table: %(names)s.", "Closed %(count)s tables: %(names)s.", "count"
        )
        _set_open(call, closed, is_open=False)

    @task(
        _("Reopen"),
        "games.change_table",
        _("It returns to the lobby, and takes bets again."),
        applies_to=lambda table: not table.is_open,
        otherwise=ngettext_lazy(
            "%(count)s table was already open: %(names)s.",
            "%(count)s tables were already open: %(names)s.",
            "count",
        ),
    )
    def reopen(self, call: TaskCall) -> None:
        reopened = ngettext_lazy(
            "Reopened %(count)s table: %(names)s.", "Reopened %(count)s tables: %(names)s.", "count"
        )
        _set_open(call, reopened, is_open=True)

    @task(
        _("Restart the stopped machine"),
        "games.change_table",
        _("Its history of prizes is emptied, so that it can pay again."),
        usual_reason=_("It could no longer pay"),
        applies_to=lambda table: table.stopped_on,
    )
    def restart(self, call: TaskCall) -> None:
        restarted = ngettext_lazy(
            "Restarted %(count)s machine: %(names)s.",
            "Restarted %(count)s machines: %(names)s.",
            "count",
        )
        running = ngettext_lazy(
            "%(count)s had not stopped: %(names)s.",
            "%(count)s had not stopped: %(names)s.",
            "count",
        )
        for machine in _locked(call):
            if tables.reopen_machines(Table.objects.filter(pk=machine.pk)):
                call.attribution.record(
                    gettext_noop("Restarted a machine"), machine, machine.memory
                )
                call.report.done(machine, restarted)
            else:
                call.report.skipped(machine, running)

    @task(
        _("Resume the halted table"),
        "games.change_table",
        _("Its round goes on from where it was. If it halts again, void that round first."),
        usual_reason=_("It was halted by a fault"),
        applies_to=lambda table: table.fault,
    )
    def resume(self, call: TaskCall) -> None:
        resumed = ngettext_lazy(
            "Resumed %(count)s table: %(names)s.", "Resumed %(count)s tables: %(names)s.", "count"
        )
        running = ngettext_lazy(
            "%(count)s table was not halted: %(names)s.",
            "%(count)s tables were not halted: %(names)s.",
            "count",
        )
        for table in _locked(call):
            if table.fault:
                halting.resume(table)
                call.attribution.record(
                    gettext_noop("Resumed a table"), table, {"fault": table.fault}
                )
                call.report.done(table, resumed)
            else:
                call.report.skipped(table, running)


def _locked(call: TaskCall) -> list[Table]:
    """The task's tables as they are now, since play changes them too."""
    tables.lock_tables()
    return list(Table.objects.filter(pk__in=[row.pk for row in call.rows]))


def _set_open(call: TaskCall, done: Plural, *, is_open: bool) -> None:
    for table in _locked(call):
        settings = table.read_settings()
        tables.set_up_table(
            table.slug, name=table.name, game=table.game, settings=settings, is_open=is_open
        )
        action = gettext_noop("Reopened a table") if is_open else gettext_noop("Closed a table")
        call.attribution.record(action, table, {"open": not is_open}, {"open": is_open})
        call.report.done(table, done)


def _save(form: TableForm, attribution: Attribution) -> list[str]:
    """Gives the fields that changed."""
    slug, name, old = form.cleaned_data["slug"], form.cleaned_data["name"], form.table
    before = {"name": old.name, **old.read_settings().written()} if old else {}
    after = {"name": name, **form.settings.written()}
    if changed := [key for key in before | after if before.get(key) != after.get(key)]:
        is_open = old.is_open if old else True
        tables.set_up_table(
            slug, name=name, game=form.game.name, settings=form.settings, is_open=is_open
        )
        attribution.record(
            gettext_noop("Changed a table") if old else gettext_noop("Created a table"),
            Table.objects.get(slug=slug),
            *({key: values[key] for key in changed if key in values} for values in (before, after)),
        )
    return changed
