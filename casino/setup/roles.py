"""The staff's groups. Each can do its own job and no other."""

from typing import Any

from django.contrib.auth.models import Group, Permission

from core.refusals import gettext_noop

DOOR = {
    "view_player", "change_player", "view_doorentry", "view_chatline", "mute_player",
    "view_exclusion", "add_exclusion", "change_exclusion", "delete_exclusion",
}  # fmt: skip
CASHIER = {
    "view_purse", "view_transfer", "view_closedday",
    "adjust_purses", "adjust_house", "post_correction", "override_rate",
    "view_brentprice", "add_brentprice", "change_brentprice", "delete_brentprice",
}  # fmt: skip
DESK = {"work_desk"}
MANAGER = DOOR | CASHIER | DESK | {
    "erase_player", "view_staffaction", "view_user", "add_user", "change_user",
    "view_doorpolicy", "change_doorpolicy", "view_cashierpolicy", "change_cashierpolicy",
    "close_day", "add_closedday",
    "view_table", "add_table", "change_table", "view_round", "void_round",
    "view_hosting", "view_projector", "host_night",
    "view_night", "add_night", "change_night", "view_ticket",
}  # fmt: skip
ROLES = {
    gettext_noop("door"): DOOR,
    gettext_noop("cashier"): CASHIER,
    gettext_noop("desk"): DESK,
    gettext_noop("manager"): MANAGER,
}


def set_up_roles(using: str, apps: Any = None, **_kwargs: Any) -> None:
    """Runs after each app's permissions are made, so the last run sees them all."""
    if apps and "auth" not in apps.all_models:
        return  # the database has been migrated only in part
    for name, codenames in ROLES.items():
        group, _created = Group.objects.using(using).get_or_create(name=name)
        group.permissions.set(Permission.objects.using(using).filter(codename__in=codenames))
