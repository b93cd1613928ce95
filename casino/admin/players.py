"""The door's desk: find a player, and act on them."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.tokens import default_token_generator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.functional import lazy
from django.utils.http import urlsafe_base64_encode
from django.utils.text import format_lazy
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts import documents, door, excluding
from accounts.backoffice.editing import EditableAdmin, ReasonedForm
from accounts.backoffice.passports import PassportTasks
from accounts.backoffice.reports import listed
from accounts.backoffice.tasks import Takes, TaskCall, TaskForm, task
from accounts.backoffice.under_age import make_rounds_and_tell
from accounts.forms import check_names, validate_birth_date
from accounts.models import Exclusion, Player, Presence
from casino import once
from casino.actions.erasing import erase
from casino.storage import series
from core.refusals import Refusal, gettext_noop
from games.admin.chat import ERASED, MutingTasks
from nights.network.addresses import phone_link

_CONFIRMED = {
    Presence.INSIDE: ngettext_lazy(
        "Confirmed %(count)s guest, who is inside: %(names)s.",
        "Confirmed %(count)s guests, who are inside: %(names)s.",
        "count",
    ),
    Presence.WAITING: ngettext_lazy(
        "Confirmed %(count)s guest, who is in line for a place: %(names)s.",
        "Confirmed %(count)s guests, who are in line for a place: %(names)s.",
        "count",
    ),
}
_CONFIRMED_OUTSIDE = ngettext_lazy(
    "Confirmed %(count)s guest, who has not gone in (see the door log): %(names)s.",
    "Confirmed %(count)s guests, who have not gone in (see the door log): %(names)s.",
    "count",
)


def _what_erasing_does() -> str:
    words = gettext(
        "This cannot be undone. Their login, name, document, address and birth date go. Their "
        "money and rounds stay in the books under a number, and any exclusion stays in force. "
        "Backups from before now still hold their data. The casino's own are deleted in turn, "
        "as newer ones are taken; any other copy is yours to delete. After restoring one, "
        "erase them again."
    )
    if settings.IS_THROWAWAY or not (kept := series.kept_for_good()):
        return words
    exception = gettext(
        "The casino never deletes backups that were rescued or set aside, so these are yours to "
        "delete too: %(names)s."
    )
    return f"{words} {exception % {'names': listed(kept)}}"


class ExcludeForm(TaskForm):
    reason = forms.ChoiceField(label=_("Excluded as"), choices=Exclusion.Reason.choices)
    until = forms.DateField(
        label=_("Until"),
        required=False,
        help_text=_("The last day. Leave it empty for no end."),
        widget=forms.DateInput({"type": "date"}),
    )

    def clean_until(self) -> Any:
        if (until := self.cleaned_data["until"]) and until < timezone.localdate():
            raise forms.ValidationError(_("That day has passed."))
        return until


class PlayerForm(ReasonedForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in {"first_name", "last_name", "address"} & self.fields.keys():
            self.fields[name].required = bool(self.instance.document) and name == "address"

    def clean(self) -> None:
        super().clean()
        if self.instance.document:
            check_names(self, is_dni=self.instance.document_type == Player.DocumentType.DNI)

    def clean_birth_date(self) -> Any:
        validate_birth_date(self.cleaned_data["birth_date"])
        return self.cleaned_data["birth_date"]


class HeldFilter(admin.SimpleListFilter):
    title = _("document check")
    parameter_name = "held"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", gettext("Waiting for staff"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.held() if self.value() else queryset


@admin.register(Player)
class PlayerAdmin(MutingTasks, PassportTasks, EditableAdmin):
    form = PlayerForm
    list_display = ["nickname", "first_name", "last_name", "masked_document", "presence", "checks"]
    list_filter = ["presence", "is_muted", HeldFilter, "is_set_apart"]
    search_fields = ["nickname_search", "name_search", "name_key"]
    search_help_text = _("By name, nickname, or any spelling of the document.")
    ordering = ["-pk"]
    readonly_fields = [
        "document_type",
        "document",
        "is_set_apart",
        "presence",
        "checks",
        "excluded",
        "break_until",
        "last_seen",
    ]
    fields = [*readonly_fields, "first_name", "last_name", "address", "birth_date", "why"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and (not obj or obj.user.is_active)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not search_term.strip():
            return queryset, False
        by_name, _duplicates = super().get_search_results(request, queryset, search_term)
        keys = documents.keys_to_search(search_term)
        return by_name | queryset.filter(exclusion_key__in=keys), False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "birth_date" in form.changed_data:
            make_rounds_and_tell(request)

    def save_entry(self, obj: Player, changed_columns: list[str] | None) -> None:
        # Only what was edited: the door may have moved the player since the row was read.
        obj.save(update_fields=changed_columns)

    def buttons_for(self, request: HttpRequest, row: Any) -> list[tuple[Any, str]]:
        buttons = super().buttons_for(request, row)
        if request.user.has_perm("games.view_round"):
            rounds = reverse("admin:games_round_changelist")
            buttons.append((_("Their rounds"), f"{rounds}?played_by={row.pk}"))
        if request.user.has_perm("cashier.view_purse") and not row.came_by_ticket:
            buttons.append((_("Their purse"), reverse("admin:cashier_purse_change", args=[row.pk])))
        return buttons

    @admin.display(description=_("document"))
    def masked_document(self, player: Player) -> str:
        return documents.masked(player.document or "")

    @admin.display(description=_("to be checked"))
    def checks(self, player: Player) -> str:
        if player.awaits_name_check:
            return gettext("Has an excluded player's name and birth date")
        return gettext("Photo") if player.awaits_photo_check else "-"

    @admin.display(description=_("excluded as"))
    def excluded(self, player: Player) -> str:
        exclusion = Exclusion.objects.barring(player).first()
        return exclusion.get_reason_display() if exclusion else "-"

    @task(
        _("Confirm their identity"),
        "accounts.change_player",
        _("You have seen the document, and its photo matches. They go in if the door allows."),
        usual_reason=_("Document and face match"),
        applies_to=lambda player: player.awaits_photo_check or player.awaits_name_check,
        otherwise=ngettext_lazy(
            "%(count)s guest had nothing to be checked: %(names)s.",
            "%(count)s guests had nothing to be checked: %(names)s.",
            "count",
        ),
    )
    def confirm(self, call: TaskCall) -> None:
        for player in call.rows:
            before = _standing(player)
            door.confirm_identity(player)
            call.attribution.record(
                gettext_noop("Confirmed an identity"), player, before, _standing(player)
            )
            call.report.done(player, _CONFIRMED.get(player.presence, _CONFIRMED_OUTSIDE))

    @task(
        _("Check out"),
        "accounts.change_player",
        format_lazy(
            "{} {}",
            _("Frees their place and seats, and collects their credit. They may come in again."),
            _("A stack goes back into their chips once any hand that they are in is over."),
        ),
        applies_to=lambda player: player.presence != Presence.OUTSIDE,
        otherwise=ngettext_lazy(
            "%(count)s player was already outside: %(names)s.",
            "%(count)s players were already outside: %(names)s.",
            "count",
        ),
    )
    def check_out(self, call: TaskCall) -> None:
        shown_out = ngettext_lazy(
            "Checked out %(count)s player: %(names)s.",
            "Checked out %(count)s players: %(names)s.",
            "count",
        )
        away = ngettext_lazy(
            "%(count)s player was away, and must now ask to come in: %(names)s.",
            "%(count)s players were away, and must now ask to come in: %(names)s.",
            "count",
        )
        # The line first, or a place that is freed would let in someone who is to go.
        for player in sorted(call.rows, key=lambda each: each.presence != Presence.WAITING):
            words = away if player.presence == Presence.AWAY else shown_out
            before = _standing(player)
            door.check_out(player)
            call.attribution.record(
                gettext_noop("Checked a player out"), player, before, _standing(player)
            )
            call.report.done(player, words)

    @task(
        _("Exclude"),
        "accounts.add_exclusion",
        _("They leave the tables at once. Bets already placed are settled, and they can cash out."),
        form=ExcludeForm,
        applies_to=lambda player: player.user.is_active,
        otherwise=ERASED,
    )
    def exclude_players(self, call: TaskCall) -> None:
        excluded = ngettext_lazy(
            "Excluded %(count)s player (%(term)s): %(names)s.",
            "Excluded %(count)s players (%(term)s): %(names)s.",
            "count",
        )
        already = ngettext_lazy(
            "%(count)s player was already excluded for as long or longer: %(names)s.",
            "%(count)s players were already excluded for as long or longer: %(names)s.",
            "count",
        )
        until, term = call.given["until"], gettext("with no end")
        if until:
            term = gettext("until %(day)s") % {"day": date_format(until)}
        for player in call.rows:
            if excluding.exclude(player, call.given["reason"], until, call.attribution):
                call.report.done(player, excluded, term=term)
            else:
                call.report.skipped(player, already)

    @task(
        _("Make a login link"),
        "accounts.change_player",
        _("For a guest who forgot their password. See their document first."),
        takes=Takes.ONE,
        usual_reason=_("Forgotten password"),
        applies_to=lambda player: player.user.is_active and not player.user.is_staff,
    )
    def login_link(self, call: TaskCall) -> HttpResponse:
        (player,) = call.rows
        if player.user.is_staff or not player.user.is_active:
            raise Refusal("no_link", gettext_noop("Login links are only for guests' accounts."))
        if player.has_only_a_ticket:
            message = gettext_noop(
                "%(player)s has no password: their ticket signs them in. If it is lost, replace it."
            )
            raise Refusal("no_link", message, player=player.nickname)
        path = _login_path(call, player)
        return self.page(
            call.request,
            "admin/accounts/login_link.html",
            title=gettext("Login link for %(name)s") % {"name": player.nickname},
            link=phone_link(call.request, path),
        )

    @task(
        _("Erase their personal data"),
        "accounts.erase_player",
        lazy(_what_erasing_does, str)(),
        takes=Takes.ONE,
        usual_reason=_("At their request"),
        applies_to=lambda player: player.user.is_active,
        otherwise=ERASED,
    )
    def erase_player(self, call: TaskCall) -> str:
        erase(call.rows[0], call.attribution)
        return gettext("Erased their personal data. The books now call them %(name)s.") % {
            "name": call.rows[0]
        }


def _login_path(call: TaskCall, player: Player) -> str:
    """The answer is a page, which `casino.once` does not keep. So the session knows a repeat."""
    key, session = call.request.POST.get(once.FIELD), call.request.session
    last = session.get("login_link", {})
    if key and last.get("for") == [key, player.pk]:
        return str(last["path"])
    uid = urlsafe_base64_encode(str(player.user.pk).encode())
    path = reverse("login-link", args=[uid, default_token_generator.make_token(player.user)])
    call.attribution.record(gettext_noop("Made a login link"), player)
    session["login_link"] = {"for": [key, player.pk], "path": path}
    return path


def _standing(player: Player) -> dict[str, object]:
    held = player.awaits_photo_check or player.awaits_name_check
    return {"presence": player.presence, "to be checked": held}
