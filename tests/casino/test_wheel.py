"""The casino as it is when installed away from its checkout."""

import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from tests.support.server import Casino

ROOT = Path(__file__).parents[2]


def test_the_built_wheel_serves_every_template_and_static_file(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    pages = [path.relative_to(ROOT) for path in ROOT.glob("templates/**/*.html")]
    assert all((tmp_path / "site" / "casino" / page).is_file() for page in pages)

    # Without `site`, the libraries are on the path but the checkout's editable install is not.
    casino = Casino(tmp_path, command=(sys.executable, "-S", "-m", "casino"))
    casino.env["PYTHONPATH"] = os.pathsep.join(
        [str(tmp_path / "site"), sysconfig.get_path("purelib")]
    )
    try:
        guest = casino.start().guest("Ana", buys="10")
        for table in set(re.findall(r'href="(/tables/[\w/-]+)"', guest.get("/").text)):
            assert guest.get(table).status_code == 200
        for file in filter(Path.is_file, ROOT.glob("static/**/*")):
            assert guest.get(f"/{file.relative_to(ROOT).as_posix()}").content == file.read_bytes()
        assert guest.at_table("wheel").do("bet", spot="red", stake="1")["chips"] == "8.80"
        guest.post("/language/", language="ca")
        assert "Al moneder hi tens <span data-purse>990,00" in guest.get("/cashier/").text
        assert "Facin joc" in guest.get("/language/ca.js").text
    finally:
        casino.close()
