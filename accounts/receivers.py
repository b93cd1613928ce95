from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import door
from accounts.access import player_of


@receiver(user_logged_out)  # a signal, because the admin has a logout of its own
def free_the_place(request: HttpRequest, **_kwargs: Any) -> None:
    if player := player_of(request):
        door.log_out(player)
