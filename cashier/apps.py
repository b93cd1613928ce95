from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from cashier.immutability import install_triggers


class CashierConfig(AppConfig):
    name = "cashier"
    verbose_name = _("Cashier")

    def ready(self) -> None:
        post_migrate.connect(install_triggers)
