"""The staff's own logins, and which roles each has."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import Group
from django.contrib.auth.password_validation import validate_password
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.audit_trail import WITHHELD
from accounts.backoffice.editing import AddableAdmin, ReasonedForm
from accounts.backoffice.stale import Fact
from accounts.forms import clean_name_of_login
from accounts.models import User


class RolesField(forms.ModelMultipleChoiceField[Group]):
    def label_from_instance(self, obj: Group) -> str:
        return gettext(obj.name).capitalize()


class StaffAccountForm(ReasonedForm):
    groups = RolesField(
        Group.objects.order_by("pk"),
        label=_("Roles"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    password1 = forms.CharField(
        label=_("New password"),
        required=False,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "password1" in self.fields:
            self.fields["password1"].required = self.instance.pk is None

    def fact_about(self, name: str) -> Fact:
        if name != "password1":
            return super().fact_about(name)
        mark = salted_hmac(__name__, self.instance.password, algorithm="sha256").hexdigest()
        return Fact.of(gettext("Password"), mark, WITHHELD)

    def typed_in(self, name: str) -> str | None:
        is_left_alone = name == "password1" and not self.data.get(name)
        return None if is_left_alone else super().typed_in(name)

    def clean_username(self) -> str:
        return clean_name_of_login(self.cleaned_data["username"], self.instance)

    def save(self, commit: bool = True) -> Any:
        self.instance.is_staff = True
        if password := self.cleaned_data["password1"]:
            self.instance.set_password(password)
        return super().save(commit)


class StaffAccountAdmin(AddableAdmin):
    form = StaffAccountForm
    fields = ["username", "password1", "groups", "is_active", "why"]
    list_display = ["username", "roles", "is_active", "last_login"]
    search_fields = ["username_search"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        # Only the owner's account may change the owner's account.
        staff = User.objects.filter(is_staff=True).prefetch_related("groups")
        return staff if request.user.is_superuser else staff.filter(is_superuser=False)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        # One's own password has its own page, whose repeat finds the new session.
        fields = super().get_fields(request, obj)
        return [each for each in fields if not (each == "password1" and obj == request.user)]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["is_active"] if obj == request.user else []  # nobody locks themselves out

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj == request.user and form.cleaned_data["password1"]:
            update_session_auth_hash(request, obj)

    @admin.display(description=_("roles"))
    def roles(self, user: User) -> str:
        names = [gettext(group.name) for group in user.groups.all()]
        return gettext("all") if user.is_superuser else ", ".join(names)
