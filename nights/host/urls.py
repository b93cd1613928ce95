from django.urls import path

from nights.host import views

urlpatterns = [
    path("nights/<slug:slug>/host/", views.hub, name="night-host"),
    path("nights/<slug:slug>/host/live/", views.live, name="night-host-live"),
    path("nights/<slug:slug>/host/do/<slug:name>/", views.step, name="night-host-step"),
]
