"""The door's own lists. Players, whose tasks span the apps, are in `casino.admin`."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts import documents, door, excluding
from accounts.audit_trail import label_of
from accounts.backoffice.base import StaffAdmin
from accounts.backoffice.editing import AddableAdmin, PolicyAdmin, ReasonedForm
from accounts.backoffice.staff_accounts import StaffAccountAdmin
from accounts.backoffice.stale import Fact
from accounts.backoffice.tasks import TaskCall, task
from accounts.backoffice.under_age import make_rounds_and_tell
from accounts.forms import clean_document
from accounts.models import DoorEntry, DoorPolicy, Exclusion, Player, StaffAction, User

admin.site.unregister(Group)  # the roles are fixed: see `casino.setup.roles`
admin.site.register(User, StaffAccountAdmin)


class ExclusionForm(ReasonedForm):
    document = forms.CharField(
        label=_("Document"),
        max_length=40,
        help_text=_("A DNI, NIE or other number, in any spelling."),
    )

    def clean_document(self) -> str:
        number = self.cleaned_data["document"]
        # A passport may have a DNI's shape. One that is known here is no slip.
        document = documents.normal_form(number)
        is_known = document == self.instance.document or Player.objects.filter(document=document)
        document = clean_document(number, spanish=documents.looks_spanish(number) and not is_known)
        others = Exclusion.objects.exclude(pk=self.instance.pk)
        if entry := others.filter(document=document).first():
            raise forms.ValidationError(_already_listed(entry), "unique")
        return document


def _already_listed(entry: Exclusion) -> str:
    if entry.has_ended:
        words = gettext("An exclusion of this document exists, but has ended (%(terms)s).")
    else:
        words = gettext("An exclusion of this document already exists (%(terms)s).")
    link = reverse("admin:accounts_exclusion_change", args=[entry.pk])
    said = words % {"terms": _terms_in_words(entry)}
    return format_html('{} <a href="{}">{}</a>', said, link, gettext("Change that entry"))


def _terms_in_words(entry: Exclusion) -> str:
    until = date_format(entry.until) if entry.until else gettext("No end")
    return f"{entry.get_reason_display()} · {until}"


def _terms_of(exclusions: list[Exclusion]) -> dict[str, Fact]:
    return {
        str(each.pk): Fact.of(each, (each.key, each.reason, str(each.until)), _terms_in_words(each))
        for each in exclusions
    }


@admin.register(Exclusion)
class ExclusionAdmin(AddableAdmin):
    form = ExclusionForm
    fields = ["document", "name", "reason", "until", "why"]
    list_display = ["masked_document", "name", "reason", "until"]
    list_filter = ["reason"]
    search_fields = ["name_search"]
    search_help_text = _("By name, or by any spelling of the document.")

    @admin.display(description=_("document"))
    def masked_document(self, exclusion: Exclusion) -> str:
        return str(exclusion)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, duplicates = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(key__in=documents.keys_to_search(search_term)), duplicates

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and (not obj or bool(obj.document))

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.has_ended:
            ended = gettext("Its last day, %(day)s, has passed, so it keeps nobody out.")
            messages.warning(request, ended % {"day": date_format(obj.until)})

    def save_entry(self, obj: Exclusion, changed_columns: list[str] | None) -> None:
        obj.save()
        door.make_rounds()

    @task(
        _("Lift the exclusion"),
        "accounts.delete_exclusion",
        _("The document is taken off the list, and its holder may come in again."),
        relies_on=_terms_of,
    )
    def lift(self, call: TaskCall) -> None:
        lifted = ngettext_lazy(
            "Lifted %(count)s exclusion: %(names)s.",
            "Lifted %(count)s exclusions: %(names)s.",
            "count",
        )
        for exclusion in call.rows:
            excluding.lift(exclusion, call.attribution)
            call.report.done(exclusion, lifted)


@admin.register(DoorPolicy)
class DoorPolicyAdmin(PolicyAdmin):
    fields = [
        "capacity",
        "minimum_age",
        "party_door",
        "photo_check",
        "idle_minutes",
        "reminder_minutes",
        "commands_per_second",
        "why",
    ]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        make_rounds_and_tell(request)


@admin.register(DoorEntry)
class DoorEntryAdmin(StaffAdmin):
    list_display = ["at", "event", "player", "masked_document", "exclusion_reason"]
    list_display_links = None
    list_filter = ["event", "at"]
    list_select_related = ["player"]
    search_fields = ["player__nickname_search"]
    search_help_text = _("By nickname.")


@admin.register(StaffAction)
class StaffActionAdmin(StaffAdmin):
    list_display = ["at", "by", "what", "subject", "changes", "reason"]
    list_display_links = None
    list_filter = ["at"]
    list_select_related = ["staff"]
    search_fields = ["=subject", "=staff__username_search", "reason", "action"]
    search_help_text = _('By member of staff, reason, or subject in quotes, such as "player 12".')

    @admin.display(description=_("by"))
    def by(self, action: StaffAction) -> str:
        return action.staff.username if action.staff else gettext("Command line")

    @admin.display(description=_("action"))
    def what(self, action: StaffAction) -> str:
        return str(action)

    @admin.display(description=_("before and after"))
    def changes(self, action: StaffAction) -> str:
        def shown(values: dict[str, object], name: str) -> object:
            return "–" if values.get(name) in (None, "") else values[name]

        return format_html_join(
            "",
            "<div>{}: {} → {}</div>",
            (
                (label_of(action, name), shown(action.before, name), shown(action.after, name))
                for name in action.before | action.after
            ),
        )
