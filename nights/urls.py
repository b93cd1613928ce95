from django.urls import include, path, re_path

from nights import accent
from nights.free_seat import free_seat
from nights.house import views

urlpatterns = [
    path("projector/", views.dark, name="projector-dark"),
    path("projector/<slug:token>/", views.projector, name="projector"),
    path("poster/", views.poster, name="poster"),
    path("standings/", views.standings, name="standings"),
    path("bulletin/", views.bulletin, name="bulletin"),
    path("tables/<slug:slug>/free-seat/", free_seat, name="free-seat"),
    re_path(r"^accent/(?P<colour>[0-9a-f]{6})\.css$", accent.stylesheet, name="accent"),
    path("", include("nights.desk.urls")),
    path("", include("nights.door.urls")),
    path("", include("nights.guest.urls")),
    path("", include("nights.host.urls")),
    path("", include("nights.printing.urls")),
    path("", include("nights.results.urls")),
    path("", include("nights.show.urls")),
]
