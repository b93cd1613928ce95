from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from core.triggers import install_triggers


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Door")

    def ready(self) -> None:
        from accounts import receivers  # noqa: F401

        post_migrate.connect(install_triggers)
