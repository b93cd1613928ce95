"""Secrets that all of a casino's machines must have alike. On PostgreSQL the database has them.

The first machine gives its own, so a casino that comes from SQLite keeps its logins.
"""

from django.db import connection

from casino.config.environment import data_dir, local_secret, save_local_secret
from casino.models import Secret


def shared_secret(name: str) -> str:
    if connection.vendor == "sqlite":
        return local_secret(name)
    secret = Secret.objects.filter(name=name).first()
    if secret is None:
        secret, _new = Secret.objects.get_or_create(
            name=name, defaults={"value": local_secret(name)}
        )
    return secret.value


def forget_secret(name: str) -> None:
    Secret.objects.filter(name=name).delete()
    (data_dir() / name).unlink(missing_ok=True)


def adopt_secret_key() -> None:
    """The settings read it from the data folder, since they cannot wait for the database."""
    save_local_secret("secret-key", shared_secret("secret-key"))
