from django.urls import include, path

from casino.demo import views

urlpatterns = [
    path("demo/guest/", views.as_guest, name="demo-guest"),
    path("demo/staff/", views.as_staff, name="demo-staff"),
    path("", include("casino.urls")),
]
