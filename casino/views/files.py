"""The staff's page for imports and exports."""

from typing import Any, TypeVar, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_safe

from accounts.audit_trail import Attribution
from accounts.models import User
from casino.files.forms import PreviewForm, ReasonForm, UploadForm
from casino.files.kinds import EXPORTS, IMPORTS, Export, Import
from casino.files.night_choice import may_have_a_night, night_named, period_arguments
from casino.files.proposal import Effect, Proposal
from casino.files.sheets.dates import UnclearDates
from casino.files.sheets.problems import causes_of
from casino.files.text_files import LARGEST, LARGEST_MEGABYTES, check_size
from casino.files.uploads import Upload, one_import_at_a_time
from core.downloads import streamed
from core.refusals import Refusal, gettext_noop
from core.translation import in_words
from nights.models import Night

Kind = TypeVar("Kind", Import, Export)


@require_safe
def files(request: HttpRequest) -> HttpResponse:
    imports, exports = _allowed(request, IMPORTS), _allowed(request, EXPORTS)
    if not (imports or exports):
        raise PermissionDenied
    offered: dict[str, Any] = {
        "imports": _of(imports, a_night=False),
        "exports": _of(exports, a_night=False),
    }
    of_a_night = {"imports": _of(imports, a_night=True), "exports": _of(exports, a_night=True)}
    if any(of_a_night.values()) and (nights := list(Night.objects.all())):
        wanted = (each for each in nights if each.slug == request.GET.get("night"))
        chosen = next(wanted, None) or Night.running() or nights[0]
        offered["for_night"] = {"nights": nights, "night": chosen, **of_a_night}
    return _page(request, "index", _("Import and export"), **offered)


@require_GET
def download(request: HttpRequest, kind: str) -> HttpResponseBase:
    export = _permitted(request, EXPORTS, kind)
    try:
        about = _night_of(request, export)
        days = period_arguments(export, request.GET.get("from"), request.GET.get("to"))
    except Refusal as refusal:
        return _choose_again(request, refusal)
    asked = {name: request.GET[name] for name in ("night", "from", "to") if request.GET.get(name)}
    Attribution(_staff(request), "").record(gettext_noop("Downloaded a file"), kind, after=asked)
    name = f"{kind}-{asked.get('night', timezone.localdate())}.{export.extension}"
    return streamed(request, export.lines(**about, **days), name, export.media_type)


def upload(request: HttpRequest, kind: str) -> HttpResponse:
    """Takes a file, and then each answer to its preview."""
    try:
        about = _night_of(request, _permitted(request, IMPORTS, kind))
    except Refusal as refusal:
        return _choose_again(request, refusal)
    if request.method != "POST":
        return _import_page(request, "choose", kind) if about else redirect("files")
    try:
        state = PreviewForm(request.POST if "token" in request.POST else _keep(request, kind))
        return _go_on(request, kind, state) if state.is_valid() else redirect("files")
    except Refusal as refusal:
        causes = [in_words(cause) for cause in causes_of(refusal)]
        return _import_page(request, "refused", kind, causes=causes)


def _keep(request: HttpRequest, kind: str) -> dict[str, str]:
    form = UploadForm(files=request.FILES)
    if not form.is_valid():
        raise Refusal("no_file", gettext_noop("Choose a file first."))
    file = form.cleaned_data["file"]
    check_size(file.size)
    return {"token": Upload.keep(_staff(request).pk, kind, file.read()).token, "name": file.name}


def _go_on(request: HttpRequest, kind: str, state: PreviewForm) -> HttpResponse:
    kept = Upload(_staff(request).pk, kind, state.cleaned_data["token"])
    usual = {"reason": IMPORTS[kind].title} if IMPORTS[kind].of_a_night else {}
    reason = ReasonForm(request.POST if "confirm" in request.POST else None, initial=usual)
    try:
        if "cancel" not in request.POST:
            if reason.is_valid():
                return _confirm(request, kept, state, reason)
            return _preview(request, kept, _propose(request, kept, state), state=state, form=reason)
    except UnclearDates as unclear:
        question = in_words(unclear)
        return _import_page(request, "dates", kind, state=state, question=question, unclear=unclear)
    except Refusal:
        kept.discard()
        raise
    kept.discard()
    return _back(request, _night_of(request, IMPORTS[kind]).get("night"))


def _confirm(
    request: HttpRequest, kept: Upload, state: PreviewForm, form: ReasonForm
) -> HttpResponse:
    """Not `{% once %}`, whose transaction would hold up play while the file is read."""
    reason, night = form.cleaned_data["reason"], _night_of(request, IMPORTS[kept.kind]).get("night")
    with one_import_at_a_time():  # a repeat waits here for the first
        if not (answer := kept.answer_to(reason)):
            proposal, previewed = _propose(request, kept, state), form.cleaned_data["previewed"]
            is_outdated = bool(previewed) and previewed != proposal.fingerprint
            if is_outdated or not proposal.changes_anything:
                return _preview(
                    request, kept, proposal, state=state, form=form, is_outdated=is_outdated
                )
            proposal.carry_out(Attribution(_staff(request), reason))
            answer = f"{IMPORTS[kept.kind].title}. {proposal.summary(done=True)}"
            kept.keep_answer(reason, answer)
            kept.discard()
            night = proposal.night
    messages.success(request, answer)
    return _back(request, night)


def _propose(request: HttpRequest, kept: Upload, state: PreviewForm) -> Proposal:
    kind = IMPORTS[kept.kind]
    return kind.propose(kept.read(), state.cleaned_data["dates"], **_night_of(request, kind))


def _night_of(request: HttpRequest, kind: Import | Export) -> dict[str, Night]:
    """What the kind's functions take for the night in the address."""
    slug = request.GET.get("night")
    if kind.of_a_night and not slug:
        raise Refusal("no_night", gettext_noop("That file belongs to a night. Choose one first."))
    if slug and not (kind.of_a_night or may_have_a_night(kind)):
        raise Refusal("invalid_message", gettext_noop("That kind of file takes no night."))
    return {"night": night_named(slug)} if slug else {}


def _choose_again(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    messages.error(request, in_words(refusal))
    return redirect("files")


def _back(request: HttpRequest, night: Night | None) -> HttpResponse:
    if night and request.user.has_perm("nights.host_night"):
        return redirect("night-host", night.slug)
    return redirect("files")


def _preview(request: HttpRequest, kept: Upload, proposal: Proposal, **forms: Any) -> HttpResponse:
    if not proposal.changes_anything:
        kept.discard()
    counts = [(effect, proposal.counts[effect]) for effect in Effect]
    notes = [in_words(note) for note in proposal.notes]
    return _import_page(
        request, "preview", kept.kind, proposal=proposal, counts=counts, notes=notes, **forms
    )


def _import_page(request: HttpRequest, template: str, kind: str, **context: Any) -> HttpResponse:
    title = _("Import: %(kind)s") % {"kind": IMPORTS[kind].title}
    context |= _night_of(request, IMPORTS[kind])
    return _page(request, template, title, slug=kind, kind=IMPORTS[kind], **context)


def _page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    common = {"title": title, "largest": LARGEST, "megabytes": LARGEST_MEGABYTES}
    context = admin.site.each_context(request) | common | context
    return render(request, f"admin/files/{template}.html", context)


def _allowed(request: HttpRequest, kinds: dict[str, Kind]) -> dict[str, Kind]:
    return {name: kind for name, kind in kinds.items() if request.user.has_perm(kind.permission)}


def _of(kinds: dict[str, Kind], *, a_night: bool) -> dict[str, Kind]:
    return {
        name: kind
        for name, kind in kinds.items()
        if kind.of_a_night == a_night or may_have_a_night(kind)
    }


def _permitted(request: HttpRequest, kinds: dict[str, Kind], name: str) -> Kind:
    if name not in kinds:
        raise Http404
    if name not in _allowed(request, kinds):
        raise PermissionDenied
    return kinds[name]


def _staff(request: HttpRequest) -> User:
    return cast(User, request.user)


urlpatterns = [
    path("", admin.site.admin_view(files), name="files"),
    path("import/<slug:kind>/", admin.site.admin_view(upload), name="files-import"),
    path("export/<slug:kind>/", admin.site.admin_view(download), name="files-export"),
]
