"""The admin site, whose front page says what matters now."""

from typing import Any, cast

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, include, path
from django.utils.translation import gettext_lazy as _

from accounts.backoffice.base import StaffAdmin
from casino.admin.dashboard import front_page, night_tile


class BackOffice(admin.AdminSite):
    site_header = site_title = _("Casino back office")
    index_title = _("The house now")
    index_template = "admin/front_page.html"
    password_change_template = "admin/own_password.html"

    def get_urls(self) -> list[Any]:
        *urls, catch_all = super().get_urls()
        # `view_on_site` checks no permission, and would give a projector's link to any staff.
        own = [url for url in urls if isinstance(url, URLPattern) and url.name != "view_on_site"]
        lists = [
            path(f"{cast(StaffAdmin, each).url_prefix}/", include(each.urls))
            for each in self._registry.values()
        ]
        # That section's released address. Of two routes with one name, links lead to the later.
        section = self.admin_view(self.app_index)
        nights = path("casino/", section, {"app_label": "nights"}, name="app_list")
        return [*own, *lists, nights, catch_all]

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        return super().index(request, front_page(request) | night_tile(request))

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        return sorted(apps, key=lambda app: app["app_url"])  # door, cashier, night, games
