"""The released name of `core.schema`, which others' games may import."""

from core.schema import *  # noqa: F403
