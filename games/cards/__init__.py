"""Cards, packs, hands and a croupier, for any card game. `docs/cards.md` shows how they fit."""
