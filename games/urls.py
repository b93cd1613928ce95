from django.urls import path

from games import views
from games.history.views import bets, hand, hands, history
from games.lab.views import lab

urlpatterns = [
    path("cashier/collect/", views.collect, name="collect"),
    path("tables/<slug:slug>/", views.table, name="table"),
    path("tables/<slug:slug>/rules/", views.rules, name="rules"),
    path("history/", history, name="history"),
    path("history/bets.csv", bets, name="bets"),
    path("history/hands.phhs", hands, name="hands"),
    path("rounds/<slug:round_id>/", views.finished_round, name="round"),
    path("rounds/<slug:round_id>.json", views.record, name="record"),
    path("rounds/<slug:round_id>/ending.json", views.ending, name="ending"),
    path("rounds/<slug:round_id>.phh", hand, name="hand"),
    path("lab/", lab, name="lab"),
]
