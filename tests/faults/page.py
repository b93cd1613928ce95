"""A bot's picture of its table: the snapshot, kept up to date by the messages that follow."""

from games.engine.game import Guest


class Page:
    def __init__(self, game):
        self.game, self.seen = game, {"round": None, "phase": None, "clock": None}

    def follow(self, message):
        seen = self.seen
        match message["type"]:
            case "snapshot":
                self.seen = message
            case "opened":
                self._open(message)
            case "clock":
                seen["clock"] = message["clock"]
            case "waiting":
                seen |= {"round": None, "phase": "waiting", "clock": None, "turns": []}
            case "totals" if message["round"] in {seen["round"], None}:
                seen |= message | {"round": seen["round"]}
            case "you" if message["round"] == seen["round"]:
                seen["you"] = message
            case "settled":
                seen |= {"phase": "settled", "turns": []}

    def _open(self, opened):
        """No `you` follows unless stakes stand, so the player's part is that of an empty round."""
        you, empty = self.seen["you"], self.game.open(self.game.settings.read(opened["settings"]))
        you |= {"staked": "0.00", "ready": False, "seeded": False}
        you |= self.game.view(empty, Guest(0, you["player"]))
        self.seen |= {"round": opened["round"], "settings": opened["settings"]}
        self.seen |= {"phase": "betting", "clock": None, "turns": []}
