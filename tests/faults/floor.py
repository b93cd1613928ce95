"""The three tables of a trial, with clocks so short that a round takes about a second."""

ROULETTE, BLACKJACK, SLOTS = "roulette", "blackjack", "slots"  # each is its table's slug too

PURSE = 1_000_000_00
PRICE = 25
PRIZES = {("pear", "pear"): 3_00, ("peach", "banana"): 2_00, ("banana", "pear"): 1_00}

# `waiting` is betting before the first stake. The rare `insurance` is aimed at last.
PHASES = [
    (BLACKJACK, "playing"),
    (ROULETTE, "betting"),
    (ROULETTE, "settled"),
    (ROULETTE, "waiting"),
    (SLOTS, "settled"),
    (SLOTS, "waiting"),
    (BLACKJACK, "betting"),
    (BLACKJACK, "settled"),
    (BLACKJACK, "waiting"),
    (BLACKJACK, "insurance"),
]


def written(hundredths):
    return f"{hundredths // 100}.{hundredths % 100:02}"


def hundredths(amount):
    return int(amount.replace(".", ""))


def _table(game, **settings):
    return {"slug": game, "name": game.title(), "game": game, **settings}


HOUSE = {"starting_purse": written(PURSE), "default_rate": "2.00", "reminder_minutes": 1440}
SHORTEST_CLOCK = 0.5
TABLES = [
    _table(ROULETTE, rules="european", betting_seconds=0.8, result_seconds=0.2),
    _table(BLACKJACK, rules="classic", betting_seconds=0.6, turn_seconds=0.5, result_seconds=0.2),
    _table(
        SLOTS,
        cells=2,
        mode="fair",
        price=written(PRICE),
        takings="100000.00",  # so that no prize is ever withheld
        play_seconds=0.4,
        prizes=[
            {"combination": list(fruits), "amount": written(amount)}
            for fruits, amount in PRIZES.items()
        ],
    ),
]
