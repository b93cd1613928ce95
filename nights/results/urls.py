from django.urls import path

from nights.results import views

urlpatterns = [
    path("nights/<slug:slug>/", views.standings, name="night"),
    path("nights/<slug:slug>/me/", views.my_night, name="my-night"),
    path("nights/<slug:slug>/me/bets.csv", views.my_bets, name="my-night-bets"),
    path("nights/<slug:slug>/raffle/", views.raffle, name="night-raffle"),
    path("nights/<slug:slug>/raffle.json", views.raffle_record, name="night-raffle-record"),
    path("nights/<slug:slug>/raffle/pledge.json", views.raffle_pledge, name="night-raffle-pledge"),
    path("nights/<slug:slug>/report/", views.report, name="night-report"),
    path("seasons/<slug:slug>/", views.season, name="season"),
]
