"""The casino's tables beside Socket.IO's and the plain Channels pattern's."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]


class Failure(Exception):
    """Something that stops a measurement, in words for whoever runs it."""
