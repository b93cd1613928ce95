from django.urls import path

from games import views
from games.history.views import hand, hands, history

urlpatterns = [
    path("cashier/collect/", views.collect, name="collect"),
    path("tables/<slug:slug>/", views.table, name="table"),
    path("tables/<slug:slug>/rules/", views.rules, name="rules"),
    path("history/", history, name="history"),
    path("history/hands.phhs", hands, name="hands"),
    path("rounds/<slug:round_id>/", views.finished_round, name="round"),
    path("rounds/<slug:round_id>.json", views.record, name="record"),
    path("rounds/<slug:round_id>/ending.json", views.ending, name="ending"),
    path("rounds/<slug:round_id>.phh", hand, name="hand"),
]
