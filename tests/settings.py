"""The real settings, pointed away from the data of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="casino-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("CASINO_")]:
    if _name not in {"CASINO_CHROMIUM", "CASINO_TEST_DATABASE"}:
        del os.environ[_name]
os.environ |= {"CASINO_DATA_DIR": _folder, "CASINO_TIME_ZONE": "Europe/Madrid", "LANGUAGE": "en"}
os.environ["CASINO_BACKUP_MINUTES"] = "0"  # each costs a process, so tests must ask for them
# The tests start hundreds of processes, and each would compile the casino afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

if os.environ.get("CASINO_TEST_DATABASE") == "postgres":
    # It leads nowhere until `django_db_modify_db_settings` has started a server.
    os.environ["CASINO_DATABASE_URL"] = "postgres://casino@%2Fdev%2Fnull/casino"

from casino.settings import *  # noqa: E402, F403

IS_THROWAWAY = True  # the database is emptied after each test
if DATABASES["default"]["ENGINE"] == "casino.config.sqlite":  # noqa: F405
    # pytest-django knows SQLite only by Django's own engine, and with -n would name a file.
    DATABASES["default"]["TEST"] = {"NAME": ":memory:"}  # noqa: F405

os.environ.pop("CASINO_DATABASE_URL", None)  # a casino that a test starts has its own database
