"""What the games pay, written again from their rules. It must import nothing from the casino."""

RED = {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}
NUMBERS = range(1, 37)
NAMED_SPOTS = {
    "red": RED,
    "black": set(NUMBERS) - RED,
    "odd": {n for n in NUMBERS if n % 2},
    "even": {n for n in NUMBERS if not n % 2},
    "low": {n for n in NUMBERS if n <= 18},
    "high": {n for n in NUMBERS if n > 18},
    **{f"dozen-{d}": {n for n in NUMBERS if (n + 11) // 12 == d} for d in (1, 2, 3)},
    **{f"column-{c}": {n for n in NUMBERS if n % 3 == c % 3} for c in (1, 2, 3)},
}
ODDS = {1: 35, 2: 17, 3: 11, 4: 8, 6: 5, 12: 2, 18: 1}  # by how many numbers a spot covers
PRIZES = {"strawberry": 3_00, "banana": 1_50, "pear": 2_00}


def roulette(rules, spot, stake, pocket):
    """What comes back of a bet, its stake included, on a wheel with one zero."""
    numbers = NAMED_SPOTS.get(spot) or set(map(int, spot.split("-")))
    odds = ODDS[len(numbers)]
    if pocket in numbers:
        return stake * (37 if (rules, odds) == ("house", 35) else odds + 1)
    return stake // 2 if (rules, pocket, odds) == ("french", 0, 1) else 0


def conservative_machine(fruit, takings, last_granted):
    prize = PRIZES.get(fruit, 0)
    return prize if prize <= takings and fruit != last_granted else 0


def blackjack(rules, stakes, cards, actions):
    """What comes back to each seat, its stakes included."""
    pack, choices = iter([_value(card[0]) for card in cards]), iter(actions)
    dealt, croupier = [[next(pack)] for _ in stakes], [next(pack)]
    for hand in (*dealt, croupier):
        hand.append(next(pack))
    peeks, has_natural = rules == "classic", _total(croupier) == 21
    insured = [peeks and croupier[0] == 1 and next(choices) == "insure" for _ in stakes]
    if peeks and has_natural:
        return [
            stake * (_total(hand) == 21) + stake * 3 // 2 * is_insured
            for stake, hand, is_insured in zip(stakes, dealt, insured, strict=True)
        ]
    returned, standing = [0] * len(stakes), []
    for seat, (stake, hand) in enumerate(zip(stakes, dealt, strict=True)):
        if _total(hand) == 21:
            returned[seat] = stake if has_natural else stake * 5 // 2
            continue
        for played, last_choice in _play(hand, pack, choices, five_cards_win=not peeks):
            if last_choice == "surrender":
                returned[seat] += stake // 2
            elif _total(played) <= 21 and len(played) == 5 and not peeks:
                returned[seat] += 2 * stake
            elif _total(played) <= 21:
                standing.append((seat, _total(played), stake * (1 + (last_choice == "double"))))
    to_beat = _draw_to_17(croupier, pack) if standing else None
    for seat, total, stake in standing:
        returned[seat] += stake * ((total >= to_beat) + (total > to_beat))
    assert (next(pack, None), next(choices, None)) == (None, None)
    return returned


def _play(dealt, pack, choices, five_cards_win):
    waiting = [dealt]
    while waiting:
        hand, choice = waiting.pop(0), "hit"
        while choice in {"hit", "split"}:
            if len(hand) == 1:
                hand.append(next(pack))
                if hand[0] == 1:
                    break
            if _total(hand) >= 21 or (five_cards_win and len(hand) == 5):
                break
            choice = next(choices)
            if choice == "split":
                waiting.insert(0, [hand.pop()])
            elif choice in {"hit", "double"}:
                hand.append(next(pack))
        yield hand, choice


def _draw_to_17(hand, pack):
    while _total(hand) < 17:
        hand.append(next(pack))
    return _total(hand) if _total(hand) <= 21 else 0


def _value(rank):
    return min("A23456789TJQK".index(rank) + 1, 10)


def _total(hand):
    return sum(hand) + 10 * (1 in hand and sum(hand) <= 11)
