from django.urls import path

from nights.house import views

urlpatterns = [
    path("projector/", views.dark, name="projector-dark"),
    path("projector/<slug:token>/", views.projector, name="projector"),
    path("poster/", views.poster, name="poster"),
    path("standings/", views.standings, name="standings"),
    path("bulletin/", views.bulletin, name="bulletin"),
]
