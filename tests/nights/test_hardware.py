"""What each system says of an interface, from stand-ins for its own answers."""

import ctypes
import socket
import struct
from types import SimpleNamespace

import psutil
import pytest

from nights.network import hardware, lan
from nights.network.hardware import Hardware, WindowsRow, on_macos
from tests.support.systems import needs_linux, needs_posix


@needs_linux("its account of interfaces")
def test_linux_tells_devices_from_drivers_and_leaves_out_what_is_unplugged(tmp_path, monkeypatch):
    for entry in ("radio/device", "radio/phy80211", "nic/device", "spare/device", "work", "br0"):
        (tmp_path / entry).mkdir(parents=True)
    (tmp_path / "br0" / "lower_nic").symlink_to("../nic")
    known = {
        "work": ("192.168.9.2", "192.168.9.2"),
        "eth1": ("192.168.8.2", None),
        "spare": ("192.168.7.2", None),
        "nic:1": ("172.16.0.2", None),
        "br0": ("10.0.0.2", None),
        "radio": ("172.20.10.2", None),
    }
    shared = {"family": socket.AF_INET, "netmask": "255.255.255.240"}
    addresses = {
        name: [SimpleNamespace(address=address, ptp=far_end, **shared)]
        for name, (address, far_end) in known.items()
    }
    monkeypatch.setattr(hardware, "SYSFS", tmp_path)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"spare": SimpleNamespace(isup=False)})
    assert [each.description for each in lan.interfaces()] == [
        "radio, Wi-Fi",
        "br0, cable",
        "nic:1, cable",
        "eth1, virtual",
        "work, VPN or tunnel",
    ]


@pytest.mark.parametrize(
    ("name", "found"),
    [("en0", (True, True)), ("en5", (True, False)), ("en7", (True, False)), ("feth1", Hardware())],
)
@needs_posix("ioctl")
def test_macos_is_asked_for_an_interfaces_medium(monkeypatch, name, found):
    def ioctl(_handle, number, request):
        assert len(request) == number >> 16 & 0x1FFF  # the number holds the size of its request
        if not (medium := {b"en0": 0x80, b"en5": 0x20, b"fet": 0x20}.get(request[:3])):
            raise OSError("Operation not supported")
        return request[:16] + struct.pack("=i", medium) + request[20:]

    monkeypatch.setattr("fcntl.ioctl", ioctl)
    assert on_macos(name) == found


@pytest.mark.parametrize(
    ("kind", "flags", "found"),
    [(71, 5, (True, True)), (6, 5, (True, False)), (6, 1, Hardware()), (71, 0, (False, True))],
)
def test_windows_row_is_read_where_the_system_writes_it(kind, flags, found):
    written = struct.pack("<1128xI20xB199x", kind, flags)
    assert len(written) == ctypes.sizeof(WindowsRow) == 1352
    assert WindowsRow.from_buffer_copy(written).hardware() == found
