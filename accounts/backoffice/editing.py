"""Lists whose entries staff edit: with a reason, the audit trail, and others' changes kept."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext

from accounts.backoffice.base import StaffAdmin
from accounts.backoffice.reports import listed
from accounts.backoffice.stale import SEEN, MergingForm
from accounts.backoffice.tasks import attribution_of, why_field
from accounts.models import DoorPolicy
from core.refusals import gettext_noop


class ReasonedForm(MergingForm, forms.ModelForm[Any]):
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

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, *args, **kwargs)
        with transaction.atomic():
            DoorPolicy.locked()  # before the entry is read, as for a task
            if object_id and SEEN in request.POST and self._is_gone(request, object_id):
                gone = gettext("Nothing was saved: that was removed while the page was open.")
                self.message_user(request, gone, "error")
                return redirect(self.url_of("changelist"))
            return super().changeform_view(request, object_id, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        names = [name for name in (form.changed_data if change else form.facts) if name != "why"]
        before = {name: form.for_trail(name, form.initial.get(name)) for name in names if change}
        after = {name: form.for_trail(name, form.cleaned_data[name]) for name in names}
        # Another spelling of the same document is no change.
        changed = [name for name in names if not change or before[name] != after[name]]
        if changed:
            columns = [name for name in changed if name in {each.name for each in self.opts.fields}]
            self.save_entry(obj, columns if change else None)
            attribution_of(request, form).record(
                gettext_noop("Changed") if change else gettext_noop("Added"),
                obj,
                before={name: before[name] for name in changed if change},
                after={name: after[name] for name in changed},
            )
        if change:
            tell_what_was_saved(request, self.title_of(obj), form, changed)

    def save_entry(self, obj: Any, changed_columns: list[str] | None) -> None:
        obj.save()

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        # Django's would say "changed successfully" whatever happened.
        if "_continue" in request.POST:
            return redirect(request.path)
        return self.response_post_save_change(request, obj)

    # The audit trail replaces Django's log, which would keep people's names for good.
    def log_addition(self, *args: Any, **kwargs: Any) -> Any:
        pass

    def log_change(self, *args: Any, **kwargs: Any) -> Any:
        pass

    def _is_gone(self, request: HttpRequest, object_id: str) -> bool:
        """Or erased, which leaves a row that nobody may change."""
        row = self.get_object(request, unquote(object_id))
        is_there = row and self.has_change_permission(request, row)
        return self.has_change_permission(request) and not is_there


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


def tell_what_was_saved(
    request: HttpRequest, entry: str, form: MergingForm, changed: Sequence[str]
) -> None:
    def about(names: Sequence[str]) -> dict[str, object]:
        labels = listed([form.fields[name].label for name in names])
        return {"entry": entry, "count": len(names), "fields": labels}

    if changed:
        saved = ngettext(
            "%(entry)s: saved %(count)s change (%(fields)s).",
            "%(entry)s: saved %(count)s changes (%(fields)s).",
            len(changed),
        )
        messages.success(request, saved % about(changed))
    else:
        same = gettext("%(entry)s: nothing was saved, since it is already as you sent it.")
        messages.warning(request, same % {"entry": entry})
    if form.kept:
        kept = ngettext(
            "%(count)s change that someone else made meanwhile was kept (%(fields)s).",
            "%(count)s changes that someone else made meanwhile were kept (%(fields)s).",
            len(form.kept),
        )
        messages.info(request, kept % about(form.kept))
