"""What is behind a network interface, which each system tells in its own way."""

import ctypes
import re
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

SYSFS = Path("/sys/class/net")


class Hardware(NamedTuple):
    is_real: bool = False  # a device, where a VPN or a virtual machine has only a driver
    is_wireless: bool = False


def hardware_of(name: str) -> Hardware:
    if sys.platform == "win32":
        row, system = WindowsRow(), ctypes.windll.iphlpapi
        # If the interface has just gone, both fail and leave the row empty.
        system.ConvertInterfaceAliasToLuid(name, ctypes.byref(row))
        system.GetIfEntry2(ctypes.byref(row))
        return row.hardware()
    return on_macos(name) if sys.platform == "darwin" else on_linux(SYSFS / name.partition(":")[0])


def on_linux(folder: Path) -> Hardware:
    """A bridge, a bond or a VLAN is as real as what it stands on."""
    below = [on_linux(each) for each in folder.glob("lower_*")]
    return Hardware(
        (folder / "device").exists() or any(each.is_real for each in below),
        (folder / "phy80211").exists() or any(each.is_wireless for each in below),
    )


_SIOCGIFMEDIA, _IFM_NMASK, _IFM_IEEE80211 = 0xC02C6938, 0xE0, 0x80
_IFMEDIAREQ = struct.Struct("=16si24x")  # the name, and the present medium


def on_macos(name: str) -> Hardware:
    """There the system names interfaces, and keeps `en` for Ethernet and Wi-Fi."""
    assert sys.platform != "win32"
    import fcntl

    if not re.fullmatch(r"en\d+", name):
        return Hardware()
    medium = 0
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:  # not all have one
        answer = fcntl.ioctl(handle, _SIOCGIFMEDIA, _IFMEDIAREQ.pack(name.encode(), 0))
        _name, medium = _IFMEDIAREQ.unpack(answer)
    return Hardware(is_real=True, is_wireless=medium & _IFM_NMASK == _IFM_IEEE80211)


_IF_TYPE_IEEE80211 = 71
_HARDWARE_WITH_CONNECTOR = 0b101


class WindowsRow(ctypes.Structure):
    """`MIB_IF_ROW2`, with gaps for what is not read."""

    _fields_ = [
        ("luid", ctypes.c_uint64),
        ("_names", ctypes.c_byte * 1120),
        ("type", ctypes.c_uint32),
        ("_media", ctypes.c_byte * 20),
        ("flags", ctypes.c_uint8),
        ("_counters", ctypes.c_byte * 199),
    ]

    def hardware(self) -> Hardware:
        is_real = self.flags & _HARDWARE_WITH_CONNECTOR == _HARDWARE_WITH_CONNECTOR
        return Hardware(is_real, self.type == _IF_TYPE_IEEE80211)
