"""Deal again the rounds behind `SAMPLES` in games/blackjack/results.py. It takes minutes."""

import sys

from games.blackjack.rules import RULE_SETS
from games.blackjack.sampling import sample

ROUNDS = 250_000

if __name__ == "__main__":
    for name in sys.argv[1:] or RULE_SETS:
        sys.stdout.write(f'"{name}": {sample(RULE_SETS[name], ROUNDS)},\n')
