"""A task is something that staff do on a page of its own, with a form and a reason."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.audit_trail import Attribution
from accounts.backoffice.reports import Plural, TaskReport
from accounts.backoffice.stale import Fact, StaleCheckForm
from accounts.models import User


def why_field(**options: Any) -> forms.CharField:
    widget = forms.TextInput({"class": "vLargeTextField"})
    options.setdefault("help_text", _("Kept for good in the audit trail: leave personal data out."))
    return forms.CharField(label=_("Why"), max_length=300, widget=widget, **options)


def attribution_of(request: HttpRequest, form: forms.BaseForm) -> Attribution:
    assert isinstance(request.user, User)
    return Attribution(request.user, form.cleaned_data["why"])


class TaskForm(StaleCheckForm, forms.Form):
    why = why_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["why"] = self.fields.pop("why")  # last, after the task's own


class Takes(Enum):
    NONE = "none"  # a button above the list
    ONE = "one"  # a button on an entry's page
    MANY = "many"  # that, and an action in the list


@dataclass(frozen=True)
class TaskCall:
    """A task being done. Its method may raise a `Refusal`, which undoes all of it."""

    request: HttpRequest
    rows: list[Any]
    given: dict[str, Any]
    attribution: Attribution
    report: TaskReport


# One that takes many entries tells `call.report`. Another gives a message, or a page of its own.
Method = Callable[[Any, TaskCall], str | HttpResponse | None]


@dataclass(frozen=True)
class Task:
    method: Method
    label: str | Promise
    permission: str
    explanation: str | Promise
    takes: Takes = Takes.MANY
    form: type[TaskForm] = TaskForm
    usual_reason: str | Promise = ""
    applies_to: Callable[[Any], object] = bool  # the entries whose page offers it
    otherwise: Plural = None  # why the others are skipped; without it the method gets them too
    # What staff go by in deciding, given the entries. If that changes, they are asked again.
    relies_on: Callable[[list[Any]], dict[str, Fact]] = lambda rows: {}
    # What its form is filled in with at first.
    suggests: Callable[[HttpRequest, list[Any]], dict[str, Any]] = lambda request, rows: {}

    @property
    def name(self) -> str:
        return self.method.__name__


def task(
    label: str | Promise, permission: str, explanation: str | Promise, **options: Any
) -> Callable[[Method], Task]:
    """Make a method of a `StaffAdmin` a task."""
    return lambda method: Task(method, label, permission, explanation, **options)
