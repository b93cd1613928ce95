from django.urls import path

from nights.host import views

urlpatterns = [
    path("nights/<slug:slug>/host/", views.hub, name="night-host"),
]
