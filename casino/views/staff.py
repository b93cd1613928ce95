"""The staff's pages outside the admin."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.login import PASSWORD_BACKEND
from casino.setup.first_staff import FirstStaffForm, create_first_staff, is_setup_path


@never_cache
@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_path(request.path):
        return render(request, "casino/setup_spent.html", status=404)
    form = FirstStaffForm(request.POST or None)
    if form.is_valid() and (user := create_first_staff(form)):
        login(request, user, PASSWORD_BACKEND)
        messages.success(request, _("Your staff account is ready, and the casino is open."))
        return redirect("lobby")
    return render(request, "casino/setup.html", {"form": form})
