"""What sockets heard of sealed hands, to hold against what each had a right to.

It goes by the look of a card, a salt or a secret, so no field can carry one unnoticed.
"""

import re
from collections import defaultdict

TELLING = re.compile(r"\b(?:[2-9TJQKA][CDHS]|[0-9a-f]{32,})\b")
EVERYONE = None  # a watcher too


class Overheard:
    """Of one stream of a table's messages, in their order."""

    def __init__(self):
        # By round, listener and word: the first turn that was open once it had been heard, if any.
        self.words = defaultdict(dict)
        self.holes, self.boards = defaultdict(set), defaultdict(set)  # by round, as they were told

    def hear(self, message, listener=EVERYONE):
        self._sift(message, None, listener)
        is_turn, round_id = message["type"] == "turn", message.get("round")
        for turn in [message] if is_turn else message.get("turns", ()):
            heard = self.words[round_id]
            heard |= {key: turn["turn"] for key, since in heard.items() if since is None}
        own = message.get("you", message)
        if "salts" in own:
            self.holes[round_id].add((listener, *own["cards"], *own["salts"]))
        if "board" in message.get("view", ()):
            self.boards[round_id].add(tuple(message["view"]["board"]))

    def wrongs(self, hands):
        """`hands` are the model's, by their rounds."""
        for round_id, heard in [*self.words.items()]:
            for (listener, word), turn in [*heard.items()]:
                if word not in _fit_to_hear(hands.get(round_id), listener, turn):
                    when = f"by turn {turn} of" if turn else "in"
                    yield f"{listener or 'everyone'} heard {word} {when} {round_id}"
        for round_id, hand in hands.items():
            for listener, *told in [*self.holes.get(round_id, ())]:
                hole = hand.holes.get(listener, [])
                if told != hole + hand.salts_of(hole):
                    yield f"{listener} was told {told} in {round_id}, but was dealt {hole}"
            for board in [*self.boards.get(round_id, ())]:
                if [*board] != hand.board[: len(board)]:
                    yield f"the board of {round_id} was told as {board}, but is {hand.board}"

    def _sift(self, part, round_id, listener):
        if isinstance(part, str):
            for word in TELLING.findall(part):
                self.words[round_id].setdefault((listener, word), None)
        elif isinstance(part, list):
            for each in part:
                self._sift(each, round_id, listener)
        elif isinstance(part, dict):
            said = [*part, *(value for name, value in part.items() if name != "id")]
            self._sift(said, part.get("round", round_id), listener)


def _fit_to_hear(hand, listener, turn):
    if hand is None:
        return set()
    own = hand.holes.get(listener, [])
    if turn:
        public = hand.board[: hand.board_at_turn[turn]]
    else:
        public = hand.board_out + [card for each in hand.shown for card in hand.holes[each]]
    return {hand.pack.commitment, *own, *hand.salts_of(own), *public}
