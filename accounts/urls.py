from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import views

urlpatterns = [
    path("login/", views.LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.PasswordChangeView.as_view(), name="password"),
    path("login/<uidb64>/<token>/", views.LoginLinkView.as_view(), name="login-link"),
    path("enter/", views.enter, name="enter"),
    path("door/", views.status, name="door-status"),
]
