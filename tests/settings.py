"""The real settings, pointed away from the data of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="casino-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("CASINO_")]:
    if _name != "CASINO_CHROMIUM":
        del os.environ[_name]
os.environ |= {"CASINO_DATA_DIR": _folder, "CASINO_TIME_ZONE": "Europe/Madrid", "LANGUAGE": "en"}

from casino.settings import *  # noqa: E402, F403
