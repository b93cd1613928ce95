"""How the kept evening goes on. `expected.json` has what the release answered."""

# They depend on when, and over how many sockets, the questions are asked.
PASSING = {"now", "deadline", "settled_at", "reveal_at", "next_at", "step", "seq", "quiet"}


def lasting(message):
    if isinstance(message, dict):
        return {name: lasting(value) for name, value in message.items() if name not in PASSING}
    return list(map(lasting, message)) if isinstance(message, list) else message


def returning(casino, cookies):
    visitor = casino.visitor()
    visitor.http.cookies.update(cookies)
    return visitor


def finish_the_spin(ana, bruno):
    sockets = [ana.at_table("salon"), bruno.at_table("salon")]
    for socket in sockets:
        socket.do("ready")
    return _ending(sockets, ana)


def finish_the_hand(carla, dario):
    sockets = [carla.at_table("green"), dario.at_table("green")]
    for socket, action in zip(sockets, ("hit", "stand"), strict=True):
        while turn := _own_turn(socket):
            socket.do("act", turn=turn["turn"], action=action)
    return _ending(sockets, carla)


def play_the_machine(elena):
    socket = elena.at_table("pears")
    socket.do("play", seed="after")
    return _ending([socket], elena)


def _own_turn(socket):
    snapshot = socket.sync()
    own = (turn for turn in snapshot["turns"] if turn["player"] == snapshot["you"]["player"])
    return next(own, None)


def _ending(sockets, reader):
    settled, *_ = [socket.next("settled") for socket in sockets]
    return lasting(
        {
            "found": [socket.snapshot for socket in sockets],
            "settled": settled,
            "record": reader.get(f"/rounds/{settled['round']}.json").json(),
            "chips": [socket.sync()["you"]["chips"] for socket in sockets],
        }
    )
