from django.urls import path

from nights.door import keeping, views

urlpatterns = [
    path("join/", views.type_a_code, name="join-code"),
    path("join/<str:code>/", views.join, name="join"),
    path("keep/", keeping.keep, name="keep-account"),
]
