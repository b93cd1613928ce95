"""The released name of `core.refusals`, which others' games may import."""

from core.refusals import *  # noqa: F403
