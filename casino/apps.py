from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate


class DaphneConfig(AppConfig):
    """For its `runserver`. Daphne's own would load Twisted for commands that serve nothing."""

    name = "daphne"


class CasinoConfig(AppConfig):
    name = "casino"

    def ready(self) -> None:
        from casino.setup.roles import set_up_roles

        post_migrate.connect(set_up_roles)


class BackOfficeConfig(admin_apps.AdminConfig):
    default_site = "casino.admin.site.BackOffice"

    def ready(self) -> None:
        super().ready()
        # Not from the package's `__init__`, which is loaded while the site is being made.
        from casino.admin import money, players  # noqa: F401
