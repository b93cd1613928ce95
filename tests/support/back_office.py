"""Use the back office as staff do."""

from django.contrib.auth.models import Group
from django.test import Client

from accounts.login import PASSWORD_BACKEND
from accounts.models import StaffAction, User
from tests.support.house import new_id


def member_of(role):
    user, client = User.objects.create(username=f"{role}-staff", is_staff=True), Client()
    user.groups.add(Group.objects.get(name=role))
    client.force_login(user, PASSWORD_BACKEND)
    return client


def do(staff, task, *rows, **form):
    """Do a task such as "accounts/player/confirm", and give the errors that its page shows."""
    address = "/admin/{}/{}/do/{}/".format(*task.split("/"))
    ids = ",".join(str(getattr(row, "pk", row)) for row in rows)
    page = staff.post(address, {"ids": ids, "why": "Because", "key": new_id(), **form})
    assert page.status_code in {200, 302}
    return "" if page.status_code == 302 else page.context["form"].errors.as_text()


def last_action():
    action = StaffAction.objects.latest("pk")
    return action.action, action.before, action.after
