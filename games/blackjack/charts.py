"""How to play each hand. A row gives a play for each open card: 2 to 9, ten, ace.

A hand takes the first row that it has, of: its very cards (`2 2 9`), its total in so many cards
(`hard 13 in 4`), and its total (`hard 13`). Without a row it hits below 17 and otherwise stands.
"""

from games.blackjack.rules import Action

# A letter's plays, best first. The later ones are for when the first is not open.
PLAYS = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "D": (Action.DOUBLE, Action.HIT),
    "d": (Action.DOUBLE, Action.STAND),
    "R": (Action.SURRENDER, Action.HIT),
    "P": (Action.SPLIT,),  # or else the row of the pair's total
}

# The best play for every hand: a test holds it to the exact analysis. With one deck, the very
# cards in a hand can tip the choice; and with four of them, a fifth that fits wins at once.
HOUSE = {
    "hard 12": "HHSSSHHHHH",
    "hard 13, hard 14, hard 15, hard 16": "SSSSSHHHHH",
    "soft 17": "HHHHHHHHHH",
    "soft 18": "SSSSSSSHHH",
    "hard 12 in 2": "HSSSSHHHHH",
    "2 T": "HHHSHHHHHH",
    "3 9": "HHSSSHHHHH",
    "3 T": "HSSSSHHHHH",
    "soft 18 in 3": "HHHHHSHHHH",
    "soft 19 in 3": "SSSSSSSSHH",
    "A A T": "HHHHSHHHHH",
    "A 2 9, 2 2 8": "HHHSSHHHHH",
    "A 2 T, A 3 9, 2 2 9": "HHSSSHHHHH",
    "A 5 T, 2 5 9, 3 4 9, 4 5 7, 5 5 6": "SSSSSHHHSH",
    "3 5 8, 4 4 8": "SSSSSHHSSH",
    "hard 12 in 4, hard 13 in 4, hard 14 in 4": "HHHHHHHHHH",
    "soft 18 in 4, soft 19 in 4, soft 20 in 4": "HHHHHHHHHH",
    "hard 15 in 4": "HHSSSHHHHH",
    "A A 3 T, A A 4 9, A A 5 8, A 2 2 T, A 2 3 9": "HHHSSHHHHH",
    "A 2 4 8, A 3 3 8, 2 2 2 9, 2 2 3 8, 2 2 4 7": "HHHSSHHHHH",
    "A 4 4 6, A 4 5 5, 2 4 4 5": "HSSSSHHHHH",
    "hard 17 in 4": "SSSSSSSSHH",
    "A A 7 8, A 2 6 8, A 2 7 7, A 3 5 8, A 3 6 7, A 4 5 7": "SSSSSSSHHH",
    "A 4 6 6, 2 2 6 7, 2 3 5 7, 2 3 6 6, 3 3 5 6, 3 4 5 5": "SSSSSSSHHH",
    "A 5 5 6, 2 2 5 8, 2 4 5 6, 2 5 5 5": "SSSSSSHHHH",
}

# Basic strategy, which goes by pairs and totals alone.
CLASSIC = {
    "hard 9": "HDDDDHHHHH",
    "hard 10": "DDDDDDDDHH",
    "hard 11": "DDDDDDDDDH",
    "hard 12": "HHSSSHHHHH",
    "hard 13, hard 14": "SSSSSHHHHH",
    "hard 15": "SSSSSHHHRH",
    "hard 16": "SSSSSHHRRR",
    "soft 13, soft 14": "HHHDDHHHHH",
    "soft 15, soft 16": "HHDDDHHHHH",
    "soft 17": "HDDDDHHHHH",
    "soft 18": "SddddSSHHH",
    "A A, 8 8": "PPPPPPPPPP",
    "2 2, 3 3, 7 7": "PPPPPPHHHH",
    "4 4": "HHHPPHHHHH",
    "6 6": "PPPPPHHHHH",
    "9 9": "PPPPPSPPSS",
}
