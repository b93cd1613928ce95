"""What floor files and night files share: a preview of each setting, before and after."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.backoffice.reports import listed
from casino.files.proposal import Effect, Proposal, Shown
from casino.files.sheets.dates import DateOrder
from casino.files.sheets.problems import fault
from casino.files.text_files import decoded
from core.refusals import gettext_noop

Sections = dict[str, dict[str, Any]]


class SettingsProposal(Proposal):
    """Of a kind that comes as TOML."""

    headings = (_("Where"), _("Setting"), _("Now"), _("In the file"))

    def __init__(self, content: bytes, dates: DateOrder | None = None) -> None:
        if not (text := decoded(content)).strip():
            raise fault(gettext_noop("The file is empty."))
        self.read(text)
        with transaction.atomic():  # the one sure way to know what it does is to try it
            before, after = self.apply()
            transaction.set_rollback(True)
        effects = {
            place: Effect.of(before.get(place), after.get(place)) for place in after | before
        }
        self.counts = Counter(effects.values())
        self._foreseen = list(differences(before, after))
        self.sample = [
            Shown(effects[place], (place, name, _worded(old), _worded(new)))
            for place, name, old, new in self._foreseen
            if _worded(old) or _worded(new)
        ]

    @abstractmethod
    def read(self, text: str) -> None: ...

    @abstractmethod
    def apply(self) -> tuple[Sections, Sections]:
        """Make the changes, and give the settings before and after."""

    def effects(self) -> object:
        return self._foreseen


def differences(before: Sections, after: Sections) -> Iterator[tuple[str, str, Any, Any]]:
    for place in after | before:
        present, settings = before.get(place, {}), after.get(place, {})
        for name in settings | present:
            if present.get(name) != settings.get(name):
                yield place, name, present.get(name), settings.get(name)


def what_is_set(changed: list[str], *, done: bool) -> str:
    if not changed:
        return gettext("Nothing to change.")
    message = gettext("Set: %(what)s.") if done else gettext("Would set: %(what)s.")
    return message % {"what": listed(changed)}


def _worded(value: object) -> str:
    match value:
        case list():
            return ", ".join(map(_worded, value))
        case dict():
            return f"({': '.join(map(_worded, value.values()))})"
        case bool():
            return gettext("yes") if value else gettext("no")
    return "" if value is None else str(value)
