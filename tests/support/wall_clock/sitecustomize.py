"""Python runs this as it starts, in a casino that has been given a `WallClock`."""

import mmap
import os
import struct

import time_machine

if path := os.environ.get("WALL_CLOCK_FILE"):
    with open(path, "rb") as file:  # noqa: PTH123
        shared = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    true_time = time_machine.escape_hatch.time.time_ns
    time_machine.travel(0).start().time_ns = lambda: true_time() + struct.unpack("q", shared)[0]
