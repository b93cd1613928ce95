from django.urls import path

from nights.guest import views

urlpatterns = [path("my-code/", views.code, name="guest-code")]
