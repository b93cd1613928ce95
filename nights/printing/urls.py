from django.urls import path

from nights.printing import views

urlpatterns = [
    path("nights/<slug:slug>/tickets/", views.tickets, name="night-tickets"),
    path("nights/<slug:slug>/poster/", views.poster, name="night-poster"),
    path("nights/<slug:slug>/printed/", views.printed, name="night-printed"),
]
