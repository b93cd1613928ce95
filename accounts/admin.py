from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import documents, door
from accounts.forms import clean_document
from accounts.models import DoorEntry, DoorPolicy, Exclusion, Player, User

admin.site.register(User, auth_admin.UserAdmin)


class NoAddOrDelete:
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ByDocument(admin.ModelAdmin[Any]):
    """A list that masks documents, and finds one however it is spelt."""

    key_field: str

    @admin.display(description=_("document"))
    def masked_document(self, holder: Player | Exclusion) -> str:
        return documents.masked(holder.document or "")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, duplicates = super().get_search_results(request, queryset, search_term)
        key = documents.exclusion_key(documents.normal_form(search_term))
        return found | queryset.filter(**{self.key_field: key}), duplicates


@admin.register(Player)
class PlayerAdmin(NoAddOrDelete, ByDocument):
    key_field = "exclusion_key"
    list_display = ["nickname", "first_name", "last_name", "masked_document", "presence", "held"]
    list_filter = ["presence", "awaits_photo_check", "awaits_name_check"]
    search_fields = ["nickname", "first_name", "last_name"]
    ordering = ["-registered_at"]
    actions = ["confirm_identity"]
    readonly_fields = [
        "nickname",
        "document_type",
        "document",
        "presence",
        "awaits_photo_check",
        "awaits_name_check",
        "last_seen",
        "registered_at",
    ]
    fields = ["first_name", "last_name", "address", "birth_date", *readonly_fields]

    @admin.display(description=_("waits for staff"))
    def held(self, player: Player) -> str:
        if player.awaits_name_check:
            return str(_("Namesake of an excluded player"))
        return str(_("Photo check")) if player.awaits_photo_check else ""

    @admin.action(description=_("Confirm that document and face match"), permissions=["change"])
    def confirm_identity(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            door.confirm_identity(player)
        count = len(players)
        done = ngettext("%(count)s player confirmed.", "%(count)s players confirmed.", count)
        self.message_user(request, done % {"count": count})

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # Only what was edited: the door may have moved the player since the row was read.
        obj.save(update_fields=[*form.changed_data, "name_key"])


class ExclusionForm(forms.ModelForm[Exclusion]):
    document = forms.CharField(
        label=_("Document"),
        max_length=40,
        help_text=_("A DNI, NIE or other number, in any spelling."),
    )

    def clean_document(self) -> str:
        number = self.cleaned_data["document"]
        return clean_document(number, spanish=documents.looks_spanish(number))


@admin.register(Exclusion)
class ExclusionAdmin(ByDocument):
    key_field = "key"
    form = ExclusionForm
    list_display = ["masked_document", "name", "reason", "until"]
    list_filter = ["reason"]
    search_fields = ["name"]

    def save_model(self, request: HttpRequest, obj: Exclusion, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        door.make_rounds()


@admin.register(DoorPolicy)
class DoorPolicyAdmin(NoAddOrDelete, admin.ModelAdmin[DoorPolicy]):
    list_display = ["__str__", "capacity", "minimum_age", "photo_check", "idle_minutes"]

    def save_model(self, request: HttpRequest, obj: DoorPolicy, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        door.make_rounds()


@admin.register(DoorEntry)
class DoorEntryAdmin(NoAddOrDelete, admin.ModelAdmin[DoorEntry]):
    list_display = ["at", "event", "player", "masked_document", "exclusion_reason"]
    list_filter = ["event"]
    list_select_related = ["player"]
    search_fields = ["player__nickname"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
