"""The sealed deal, beside the method as the manual gives it, written again with nothing of ours."""

import hashlib
import hmac
import itertools

import pytest

from tests.games.holdem.hands import LiveHand

A_DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def shuffled_and_cut(things, key, *lines):
    mix = bytes.fromhex(sha256("".join(line + "\n" for line in lines)))
    blocks = (hmac.digest(key, mix + i.to_bytes(8, "big"), "sha256") for i in itertools.count())
    words = (int.from_bytes(block[i : i + 4], "big") for block in blocks for i in range(0, 32, 4))

    def below(n):
        return next(word for word in words if word < 2**32 - 2**32 % n) % n

    things = list(things)
    for i in range(51, 0, -1):
        j = below(i + 1)
        things[i], things[j] = things[j], things[i]
    cut = 1 + below(51)
    return things[cut:] + things[:cut]


@pytest.mark.parametrize("players", range(2, 10))
@pytest.mark.parametrize("seeds", [[], ["x9", "Ana_1"]])
def test_a_hand_is_dealt_by_the_five_steps(players, seeds):
    secret = bytes([players]) * 32
    pack = shuffled_and_cut(A_DECK, secret, "poker-1")
    salts = [hmac.digest(secret, b"salt %d" % i, "sha256")[:16].hex() for i in range(52)]
    seals = [sha256(salt + card) for salt, card in zip(salts, pack, strict=True)]
    commitment = sha256("".join(seals))
    order = shuffled_and_cut(range(52), bytes.fromhex(commitment), "poker-1", *seeds)
    holes = [[order[at], order[players + at]] for at in range(players)]
    board = order[2 * players :][:5]

    live = LiveHand(dict.fromkeys(range(1, players + 1), 9_00), secret=secret, seats=9)
    assert live.round.commitment == commitment
    for seat, seed in enumerate(seeds, 1):
        live.seed(seat, seed)
    if live.round.phase == "betting":
        live.time_up()
    told = {guest.nickname: event for guest, event in live.steps[-1].private}
    assert [told[place["player"]] for place in live.view()["places"]] == [
        {"type": "hole", "cards": [pack[i] for i in hole], "salts": [salts[i] for i in hole]}
        for hole in holes
    ]

    record = live.act("raise 9" + ", fold" * (players - 2) + ", call").round.record()
    shown = [i for hole, cards in zip(holes, record["holes"], strict=True) if cards for i in hole]
    assert (len(shown), record["board"]) == (4, [pack[i] for i in board])
    assert record["salts"] == {pack[i]: salts[i] for i in shown + board}
    assert (record["version"], record["seals"], record["seeds"]) == (2, seals, seeds)
    assert secret.hex() not in str(record)
