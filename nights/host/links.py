"""Where the host's page leads, for the links that need more than a route's name."""

from dataclasses import dataclass

from django.urls import reverse

from nights.models import Night


@dataclass(frozen=True)
class NightLinks:
    night: Night

    def to(self, route: str, *more: str) -> str:
        return reverse(route, args=[self.night.slug, *more])

    @property
    def change(self) -> str:
        return reverse("admin:nights_night_change", args=[self.night.pk])

    @property
    def upload(self) -> str:
        return reverse("files-import", args=["guests"], query={"night": self.night.slug})

    @property
    def tickets(self) -> str:
        return reverse("admin:nights_ticket_changelist", query={"night": self.night.pk})

    @property
    def held_tickets(self) -> str:
        return f"{self.tickets}&state=held"

    @property
    def rehearse(self) -> str:
        return self._task("rehearse")

    @property
    def run_again(self) -> str:
        return self._task("run_again")

    def _task(self, name: str) -> str:
        return reverse("admin:nights_night_task", args=[name], query={"ids": self.night.pk})
