from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from casino.serving import monitor_views
from casino.views import errors, guests, own, protection, registration, report, script_texts, staff

handler400 = errors.bad_request
handler500 = errors.server_error

urlpatterns = [
    path("", guests.lobby, name="lobby"),
    path("register/", registration.register, name="register"),
    path("limits/", protection.own_limits, name="limits"),
    path("limits/carry-on/", protection.carry_on, name="carry-on"),
    path("own/", own.own, name="own"),
    path("leave/", guests.leave, name="leave"),
    path("", include("accounts.urls")),
    path("", include("games.urls")),
    path("", include("nights.urls")),
    path("cashier/", include("cashier.urls")),
    path("setup/<slug:token>/", staff.setup, name="setup"),
    path("reports/earnings/", report.earnings, name="earnings"),
    path("reports/earnings.csv", report.download, {"kind": "csv"}, name="earnings-csv"),
    path("reports/earnings.xlsx", report.download, {"kind": "xlsx"}, name="earnings-xlsx"),
    path("reports/earnings/close/", report.close_day, name="close-day"),
    path("admin/files/", include("casino.views.files")),
    path("admin/", admin.site.urls),
    path("healthz", monitor_views.healthz),
    path("language/", set_language, name="set_language"),
    path("language/<slug:language>.js", script_texts.script, name="catalogue"),
    path("language/<slug:language>/lab.js", script_texts.script, {"domain": "lab"}, "lab-texts"),
]
if settings.METRICS_TOKEN:
    urlpatterns.append(path("metrics", monitor_views.metrics))
