"""A text message in one frame (RFC 6455, section 5.2), which is all that play is made of.

Autobahn reads and writes them several times more slowly, and is left every other kind.
"""

_FINAL_TEXT, _MASKED, _LONGER = 0x81, 0x80, 126


class Frame:
    r"""A message that is framed once, however many sockets it goes to.

    >>> Frame("olé").data
    b'\x81\x04ol\xc3\xa9'
    """

    __slots__ = ("data", "text")

    def __init__(self, text: str) -> None:
        size = len(payload := text.encode())
        if size < _LONGER:
            head = bytes((_FINAL_TEXT, size))
        elif size < 2**16:
            head = b"\x81\x7e" + size.to_bytes(2)
        else:
            head = b"\x81\x7f" + size.to_bytes(8)
        self.text, self.data = text, head + payload


def read_frame(data: bytes) -> tuple[str, bytes] | None:
    r"""The text that a client's data begins with, and the rest. None unless it is whole and sound.

    >>> read_frame(b"\x81\x82\x01\x02\x03\x04ik\x81")
    ('hi', b'\x81')
    """
    if len(data) < 6 or data[0] != _FINAL_TEXT:
        return None
    size, start = data[1] - _MASKED, 6
    if size == _LONGER:
        size, start = int.from_bytes(data[2:4]), 8
        if size < _LONGER:  # the shortest form must be used
            return None
    elif not 0 <= size < _LONGER:
        return None
    if (end := start + size) > len(data):
        return None
    mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
    payload = (int.from_bytes(data[start:end]) ^ int.from_bytes(mask)).to_bytes(size)
    try:
        return payload.decode(), data[end:]
    except UnicodeDecodeError:
        return None
