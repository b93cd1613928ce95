from django.urls import path

from cashier import views

urlpatterns = [
    path("", views.cashier, name="cashier"),
    path("buy/", views.buy, name="buy"),
    path("cash-out/", views.cash_out, name="cash-out"),
    path("statement/", views.statement, name="statement"),
]
