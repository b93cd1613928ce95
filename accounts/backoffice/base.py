"""The admin classes that all others extend: tasks, reasons and the audit trail."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.http import urlencode
from django.utils.text import capfirst
from django.utils.translation import gettext

from accounts.backoffice.tasks import Call, Takes, Task, TaskForm, warrant_of, why_field
from accounts.refusals import Refusal, gettext_noop
from accounts.trail import subject_of
from accounts.wording import in_words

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

    @cached_property
    def tasks(self) -> dict[str, Task]:
        members = (each for cls in reversed(type(self).__mro__) for each in vars(cls).values())
        return {each.name: each for each in members if isinstance(each, Task)}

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
        rows = self._rows_named(request, chosen)
        form = chosen.form(request.POST) if request.method == "POST" else self._blank_form(chosen)
        if form.is_valid():
            try:
                with transaction.atomic():
                    call = Call(request, rows, form.cleaned_data, warrant_of(request, form))
                    outcome = chosen.method(self, call)
            except Refusal as refusal:
                form.add_error(None, in_words(refusal))
            else:
                if isinstance(outcome, HttpResponse):
                    return outcome
                self.message_user(request, outcome, "success")
                return redirect(self.url_of("changelist"))
        return self._task_page(request, chosen, rows, form)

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
        return self._task_page(request, chosen, list(rows), self._blank_form(chosen))

    def _open(self, request: HttpRequest, *takes: Takes) -> Iterable[Task]:
        tasks = (each for each in self.tasks.values() if each.takes in takes)
        return [each for each in tasks if request.user.has_perm(each.permission)]

    def _rows_named(self, request: HttpRequest, chosen: Task) -> list[Model]:
        if chosen.takes is Takes.NONE:
            return []
        ids = set((request.POST.get("ids") or request.GET.get("ids", "")).split(","))
        if len(ids) > (MOST_AT_ONCE if chosen.takes is Takes.MANY else 1) or "\0" in "".join(ids):
            raise BadRequest
        try:
            # In one order, so that two tasks that lock the same rows cannot deadlock.
            rows = list(self.get_queryset(request).filter(pk__in=ids).order_by("pk"))
        except (ValidationError, ValueError, OverflowError):
            raise Http404 from None
        if len(rows) != len(ids):
            raise Http404
        return rows

    def _blank_form(self, chosen: Task) -> TaskForm:
        return chosen.form(initial={"why": chosen.usual_reason})

    def _task_page(
        self, request: HttpRequest, chosen: Task, rows: list[Model], form: TaskForm
    ) -> HttpResponse:
        return self.page(
            request,
            "admin/task.html",
            title=chosen.label,
            explanation=chosen.explanation,
            action=self.url_of("task", chosen.name),
            rows=rows,
            ids=",".join(str(row.pk) for row in rows),
            form=form,
        )


class ReasonedForm(forms.ModelForm[Any]):
    why = why_field()

    def for_trail(self, name: str, value: object) -> object:
        """A field's value as the form shows it."""
        if isinstance(value, list | QuerySet):
            return sorted(map(str, value))
        return self.fields[name].prepare_value(value)


class EditableAdmin(StaffAdmin):
    """A list whose entries staff also edit directly. Its `fields` must end with `why`."""

    form = ReasonedForm

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_change_permission(self, request, obj)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        fields = super().get_fields(request, obj)
        reading = obj is not None and not self.has_change_permission(request, obj)
        return [each for each in fields if not (reading and each == "why")]

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        changed = [name for name in (form.changed_data if change else form.fields) if name != "why"]
        columns = [name for name in changed if name in {each.name for each in self.opts.fields}]
        self.save_entry(obj, columns if change else None)
        warrant_of(request, form).record(
            gettext_noop("Changed") if change else gettext_noop("Added"),
            obj,
            before={name: form.for_trail(name, form.initial.get(name)) for name in changed}
            if change
            else {},
            after={name: form.for_trail(name, form.cleaned_data[name]) for name in changed},
        )

    def save_entry(self, obj: Any, changed_columns: list[str] | None) -> None:
        obj.save()

    # The audit trail replaces Django's log, which would keep people's names for good.
    def log_addition(self, *args: Any, **kwargs: Any) -> Any:
        pass

    def log_change(self, *args: Any, **kwargs: Any) -> Any:
        pass


class AddableAdmin(EditableAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return admin.ModelAdmin.has_add_permission(self, request)


class PolicyAdmin(EditableAdmin):
    """Settings, of which there is one row and so no list."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect(self.url_of("change", 1))

    def title_of(self, row: Model) -> str:
        return capfirst(str(row))

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> HttpResponseRedirect:
        return HttpResponseRedirect(reverse("admin:index"))
