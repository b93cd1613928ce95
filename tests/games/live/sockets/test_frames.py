"""The quick reading of frames, against another library's writing of them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from games.live.sockets.frames import read_frame


def framed(data, opcode=Opcode.TEXT, *, fin=True, mask=True):
    return Frame(opcode, data, fin).serialize(mask=mask)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=80), st.integers(1, 9), st.binary(max_size=9))
def test_a_whole_frame_is_read_and_no_part_of_one(text, times, rest):
    data = framed((text * times).encode())
    assert read_frame(data + rest) == (text * times, rest)
    assert not any(read_frame(data[:cut]) for cut in range(len(data)))


@pytest.mark.parametrize("size", [0, 125, 126, 2**16 - 1])
def test_each_form_of_the_length(size):
    assert read_frame(framed(b"\0" * size)) == ("\0" * size, b"")


@pytest.mark.parametrize(
    "data",
    [
        framed(b"hello", Opcode.BINARY),
        framed(b"hello", Opcode.PING),
        framed(b"hello", fin=False),
        framed(b"hello there", mask=False),
        framed(b"\xff\xfe"),
        framed(b"a" * 2**16),
        b"\xc1" + framed(b"compressed")[1:],
        b"\x81\xfe\x00\x02\0\0\0\0hi",  # a short length in the long form
    ],
    ids=range(8),
)
def test_anything_else_is_left_to_autobahn(data):
    assert read_frame(data) is None
