"""Time a whole `casino` command, in a data folder of its own."""

import os
import subprocess
import sys
import time
from pathlib import Path


def casino_in(data: Path) -> dict[str, str]:
    others = {name: value for name, value in os.environ.items() if not name.startswith("CASINO_")}
    return others | {"CASINO_DATA_DIR": str(data), "DJANGO_SETTINGS_MODULE": "casino.settings"}


def play_in(env: dict[str, str], bets: int) -> None:
    script = Path(__file__).with_name("played.py")
    env = {"PYTHONPATH": str(script.parents[1])} | env
    subprocess.run([sys.executable, "-P", script, str(bets)], env=env, check=True)


def measure(what: str, env: dict[str, str], *arguments: str | Path) -> float:
    """Say what it took, and give the seconds."""
    started = time.monotonic()
    command = [sys.executable, "-P", "-m", "casino", *arguments]
    process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL)
    _pid, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{what} failed.")
    elapsed, cpu = time.monotonic() - started, used.ru_utime + used.ru_stime
    memory = used.ru_maxrss / 1024
    sys.stdout.write(f"{what}: {elapsed:.1f} s, {cpu:.1f} s of CPU, {memory:.0f} MB of memory\n")
    return elapsed
