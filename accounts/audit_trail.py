"""The staff's audit trail: who did what, when and why, with the values before and after.

It can never be changed, so it must hold nothing that a player may ask to have erased. People
appear in it by number, and personal fields by name alone.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django.apps import apps
from django.db.models import Model
from django.utils.translation import gettext

from accounts.models import StaffAction, User
from core.refusals import gettext_noop, printable

PERSONAL_FIELDS = frozenset(
    {
        "address", "birth_date", "document", "email", "first_name", "last_name", "name",
        "nickname", "password", "password1", "password2", "username",
    }
)  # fmt: skip
WITHHELD = "•••"
# What the trail calls values that are no field of their subject.
OTHER_VALUES = (
    gettext_noop("at stake"), gettext_noop("bets"), gettext_noop("changed"),
    gettext_noop("cleared"), gettext_noop("count"), gettext_noop("rate"), gettext_noop("total"),
)  # fmt: skip


class Attribution(NamedTuple):
    """Who is acting, and why. Every function that changes something for staff takes one."""

    staff: User | None  # None on the command line
    reason: str

    def record(
        self,
        action: str,
        subject: Model | str = "",
        before: Mapping[str, object] | None = None,
        after: Mapping[str, object] | None = None,
    ) -> StaffAction:
        """Call it in the transaction of the change. `action` is marked with `gettext_noop`."""
        is_person = isinstance(subject, Model) and subject._meta.app_label == "accounts"
        return StaffAction.objects.create(
            staff=self.staff,
            reason=printable(self.reason, 1000),
            action=action,
            subject=subject_of(subject),
            before=_kept(before or {}, is_person),
            after=_kept(after or {}, is_person),
        )


def subject_of(subject: Model | str) -> str:
    if isinstance(subject, str):
        return subject
    model = subject._meta.concrete_model or type(subject)
    return f"{audit_name_of(model)} {subject.pk}"


def audit_name_of(model: type[Model]) -> str:
    """A model that is renamed keeps its entries by setting `audit_name`."""
    return str(getattr(model, "audit_name", model._meta.model_name))


def label_of(action: StaffAction, name: str) -> str:
    """A value's name in the reader's language. Accounts and table settings keep their codes."""
    kind = action.subject.partition(" ")[0]
    models = (model for model in apps.get_models() if audit_name_of(model) == kind)
    labels = {field.name: field.verbose_name for model in models for field in model._meta.fields}
    return gettext(str(labels.get(name, name)))


def _kept(values: Mapping[str, object], is_person: bool) -> dict[str, object]:
    return {
        name: WITHHELD if is_person and name in PERSONAL_FIELDS else value
        for name, value in values.items()
    }
