"""The released name of `core.money`, which others' games may import."""

from core.money import *  # noqa: F403
