from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import JavaScriptCatalog

from casino.views import guests, health, staff

admin.site.site_header = admin.site.site_title = _("Casino back office")

urlpatterns = [
    path("", guests.lobby, name="lobby"),
    path("register/", guests.register, name="register"),
    path("leave/", guests.leave, name="leave"),
    path("", include("accounts.urls")),
    path("", include("games.urls")),
    path("cashier/", include("cashier.urls")),
    path("setup/<slug:token>/", staff.setup, name="setup"),
    path("reports/earnings/", staff.earnings, name="earnings"),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz),
    path("catalog.js", JavaScriptCatalog.as_view(packages=["casino"]), name="javascript-catalog"),
]
