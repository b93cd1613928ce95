"""The admin class that all others extend: a list, and the tasks that staff do from it."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.http import urlencode
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext_lazy

from accounts.audit_trail import subject_of
from accounts.backoffice.reports import TaskReport
from accounts.backoffice.search import matching
from accounts.backoffice.tasks import Takes, Task, TaskCall, TaskForm, attribution_of
from accounts.models import DoorPolicy
from core.refusals import Refusal
from core.translation import in_words

MOST_AT_ONCE = 500  # a task is one transaction, and on SQLite the tables wait for it


class StaffAdmin(admin.ModelAdmin[Any]):
    """A list that staff read, and change only through its tasks."""

    change_form_template = "admin/entry.html"
    change_list_template = "admin/entries.html"
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False  # the site has no such route

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would filter by any column, so `?secret__startswith=` could spell one out.
        column, _, test = lookup.partition("__")
        if column == self.date_hierarchy:
            return test in {"year", "month", "day"}
        if column in self.list_filter:
            return test in {"exact", "id__exact", "gte", "lt", "isnull"}
        return any(getattr(each, "parameter_name", None) == lookup for each in self.list_filter)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return queryset.filter(matching(self.search_fields, search_term)), False

    @cached_property
    def tasks(self) -> dict[str, Task]:
        members = (each for cls in reversed(type(self).__mro__) for each in vars(cls).values())
        return {each.name: each for each in members if isinstance(each, Task)}

    @cached_property
    def url_prefix(self) -> str:
        """Under `/admin/`. A list whose model has moved sets the one that it had."""
        return f"{self.opts.app_label}/{self.opts.model_name}"

    def url_of(self, page: str, *args: object) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_{page}", args=args)

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_task"
        view = self.admin_site.admin_view(self.task_view)
        return [path("do/<slug:name>/", view, name=name), *super().get_urls()]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {
            each.name: (partial(self._ask, each), each.name, each.label)
            for each in self._open(request, Takes.MANY)
        }

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        buttons = [
            (each.label, self.url_of("task", each.name)) for each in self._open(request, Takes.NONE)
        ]
        context = {"buttons": buttons, "title": capfirst(self.opts.verbose_name_plural)}
        try:
            page = super().changelist_view(request, context | (extra_context or {}))
            return page.render() if isinstance(page, TemplateResponse) else page
        except (OverflowError, ValueError) as error:  # such as the year 99999
            raise BadRequest from error

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if row := kwargs.get("obj"):
            context |= {
                "buttons": self.buttons_for(request, row),
                "title": self.title_of(row),
                "subtitle": None,
            }
        return super().render_change_form(request, context, *args, **kwargs)

    def title_of(self, row: Model) -> str:
        return str(row)

    def buttons_for(self, request: HttpRequest, row: Any) -> list[tuple[Any, str]]:
        return [
            (each.label, f"{self.url_of('task', each.name)}?{urlencode({'ids': row.pk})}")
            for each in self._open(request, Takes.ONE, Takes.MANY)
            if each.applies_to(row)
        ]

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if not (self.has_view_permission(request) and (row := self.get_object(request, object_id))):
            raise PermissionDenied
        search = urlencode({"q": f'"{subject_of(row)}"'})
        return redirect(f"{reverse('admin:accounts_staffaction_changelist')}?{search}")

    def task_view(self, request: HttpRequest, name: str) -> HttpResponse:
        if not (chosen := self.tasks.get(name)):
            raise Http404
        if not request.user.has_perm(chosen.permission):
            raise PermissionDenied
        ids = self._ids_named(request, chosen)
        if request.method != "POST":
            return self._ask_about(request, chosen, ids, self._rows_of(request, ids))
        with transaction.atomic():
            DoorPolicy.locked()  # the first of all locks, so staff take turns and see what is so
            rows = self._rows_of(request, ids)
            form = _form_of(chosen, rows, request.POST)
            if ids and not rows:
                return self._all_gone(request, ids)
            if form.is_valid() and (answer := self._do(request, chosen, ids, rows, form)):
                return answer
        return self._task_page(request, chosen, ids, rows, form)

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        shared = self.admin_site.each_context(request)
        way_back = {"opts": self.opts, "list_url": self.url_of("changelist")}
        return TemplateResponse(request, template, shared | way_back | context)

    def _ask(
        self, chosen: Task, _admin: object, request: HttpRequest, rows: QuerySet[Any]
    ) -> HttpResponse | None:
        if rows.count() > MOST_AT_ONCE:
            message = gettext("Choose at most %(most)s at a time.") % {"most": MOST_AT_ONCE}
            self.message_user(request, message, "error")
            return None
        return self._ask_about(request, chosen, {str(row.pk) for row in rows}, list(rows))

    def _open(self, request: HttpRequest, *takes: Takes) -> Iterable[Task]:
        tasks = (each for each in self.tasks.values() if each.takes in takes)
        return [each for each in tasks if request.user.has_perm(each.permission)]

    def _ids_named(self, request: HttpRequest, chosen: Task) -> set[str]:
        if chosen.takes is Takes.NONE:
            return set()
        ids = set((request.POST.get("ids") or request.GET.get("ids", "")).split(","))
        if len(ids) > (MOST_AT_ONCE if chosen.takes is Takes.MANY else 1) or "\0" in "".join(ids):
            raise BadRequest
        return ids

    def _rows_of(self, request: HttpRequest, ids: set[str]) -> list[Model]:
        try:
            # In one order, so that two tasks that lock the same rows cannot deadlock.
            return list(self.get_queryset(request).filter(pk__in=ids).order_by("pk"))
        except (ValidationError, ValueError, OverflowError):
            raise Http404 from None

    def _ask_about(
        self, request: HttpRequest, chosen: Task, ids: set[str], rows: list[Model]
    ) -> HttpResponse:
        if not rows and chosen.takes is not Takes.NONE:
            return self._all_gone(request, ids)
        form = _form_of(chosen, rows)
        form.initial = {**form.initial, **chosen.suggests(request, rows)}
        return self._task_page(request, chosen, ids, rows, form)

    def _do(
        self, request: HttpRequest, chosen: Task, ids: set[str], rows: list[Model], form: TaskForm
    ) -> HttpResponse | None:
        """None if it was refused, and the form then says why."""
        report, fit = TaskReport(), []
        for row in rows:
            if chosen.otherwise is None or chosen.applies_to(row):
                fit.append(row)
            else:
                report.skipped(row, chosen.otherwise)
        _note_gone(report, ids - {str(row.pk) for row in rows})
        call = TaskCall(request, fit, form.cleaned_data, attribution_of(request, form), report)
        outcome = None
        try:
            if fit or not rows:
                with transaction.atomic():
                    outcome = chosen.method(self, call)
        except Refusal as refusal:
            form.add_error(None, in_words(refusal))
            return None
        if report.is_refused:
            form.add_error(None, [words for _level, words in report.lines()])
            return None
        if isinstance(outcome, str):
            self.message_user(request, outcome, "success")
        report.tell(request)
        return outcome if isinstance(outcome, HttpResponse) else self._back_to_the_list()

    def _all_gone(self, request: HttpRequest, ids: set[str]) -> HttpResponse:
        _note_gone(report := TaskReport(), ids)
        report.tell(request)
        return self._back_to_the_list()

    def _back_to_the_list(self) -> HttpResponse:
        return redirect(self.url_of("changelist"))

    def _task_page(
        self, request: HttpRequest, chosen: Task, ids: set[str], rows: list[Model], form: TaskForm
    ) -> HttpResponse:
        return self.page(
            request,
            "admin/task.html",
            title=chosen.label,
            explanation=chosen.explanation,
            action=self.url_of("task", chosen.name),
            rows=rows,
            ids=",".join(sorted(ids)),
            form=form,
        )


def _form_of(chosen: Task, rows: list[Model], sent: QueryDict | None = None) -> TaskForm:
    form = chosen.form(sent, initial={"why": chosen.usual_reason})
    form.facts = chosen.relies_on(rows)
    return form


def _note_gone(report: TaskReport, ids: set[str]) -> None:
    gone = ngettext_lazy(
        "%(count)s entry is no longer there, so nothing was done to it.",
        "%(count)s entries are no longer there, so nothing was done to them.",
        "count",
    )
    for each in ids:
        report.skipped(each, gone)
