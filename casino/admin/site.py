"""The admin site, whose front page says what matters now."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from casino.admin.dashboard import front_page, night_tile


class BackOffice(admin.AdminSite):
    site_header = site_title = _("Casino back office")
    index_title = _("The house now")
    index_template = "admin/front_page.html"
    password_change_template = "admin/own_password.html"

    def get_urls(self) -> list[Any]:
        # That one checks no permission, and would give a projector's link to any member of staff.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        return super().index(request, front_page(request.user) | night_tile(request))

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        return sorted(apps, key=lambda app: app["app_label"])  # door, cashier, games
