"""The entry for `daphne casino.asgi:application` and `manage.py runserver`."""

import atexit
import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

from casino.serving import application as site  # noqa: E402
from casino.serving.secret_pages import clean_the_access_log  # noqa: E402
from casino.serving.static_files import with_static_files  # noqa: E402
from casino.setup.opening import prepare  # noqa: E402

prepare()
clean_the_access_log()
application = with_static_files(site.application)
site.start_work()
atexit.register(site.stop_work)
