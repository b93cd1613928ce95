import hashlib
import hmac

from games.engine.chance import Chance

SECRET = bytes(range(32))


def words(blocks):
    mix = hashlib.sha256(b"wheel-1\nab\ncd\n").digest()
    stream = b"".join(
        hmac.new(SECRET, mix + bytes(7) + bytes([i]), "sha256").digest() for i in range(blocks)
    )
    return [int.from_bytes(stream[at : at + 4], "big") for at in range(0, len(stream), 4)]


def test_the_blocks_are_read_in_order_as_big_endian_words():
    chance = Chance(SECRET, "wheel-1", ["ab", "cd"])
    assert [chance.below(2**32) for _ in range(24)] == words(3)


def test_words_that_would_bias_the_draw_are_skipped():
    bound, chance = 2**31 + 1, Chance(SECRET, "wheel-1", ["ab", "cd"])
    fair = [word for word in words(3) if word < bound]
    assert 0 < len(fair) < 24
    assert [chance.below(bound) for _ in fair] == fair
