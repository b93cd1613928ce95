from django.urls import path

from nights.desk import views, volunteer_views

_VOLUNTEER = "nights/<slug:slug>/volunteers/<int:volunteer_id>/"

urlpatterns = [
    path("desk/", views.desk, name="desk"),
    path("desk/guests/new/", views.make_ticket, name="desk-make-ticket"),
    path("desk/guests/<int:ticket_id>/", views.guest, name="desk-guest"),
    path("desk/guests/<int:ticket_id>/top-up/", views.give, name="desk-top-up"),
    path("desk/guests/<int:ticket_id>/replace/", views.replace_ticket, name="desk-replace"),
    path("desk/guests/<int:ticket_id>/code/", views.code, name="desk-code"),
    path("desk/top-ups/<int:top_up_id>/undo/", views.undo, name="desk-undo"),
    path("desk/join/<slug:token>/", volunteer_views.join, name="desk-join"),
    path("nights/<slug:slug>/volunteers/", volunteer_views.roster, name="night-volunteers"),
    path(_VOLUNTEER, volunteer_views.one, name="night-volunteer"),
    path(f"{_VOLUNTEER}again/", volunteer_views.invite_again, name="night-volunteer-again"),
    path(f"{_VOLUNTEER}dismiss/", volunteer_views.dismiss, name="night-volunteer-dismiss"),
]
