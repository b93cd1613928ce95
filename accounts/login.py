"""How passwords are stored, and whose failed logins count together."""

from typing import Any

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


class PasswordHasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB: Django's 100 MiB would swamp a laptop when a party arrives at once."""

    memory_cost = 19 * 1024
    parallelism = 1


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return User.objects.key_for((credentials or request.POST).get("username") or "")


def locked_out(request: HttpRequest, *_args: object) -> HttpResponse:
    return render(request, "accounts/locked_out.html", status=429)
