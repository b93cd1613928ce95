from django.urls import path

from nights.show import views

urlpatterns = [
    path("show/<slug:token>/", views.show, name="night-show"),
    path("show/<slug:token>/tables/<slug:slug>/", views.felt, name="night-show-felt"),
]
