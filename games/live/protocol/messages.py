"""Word what the server sends."""

import json
from datetime import datetime

encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
