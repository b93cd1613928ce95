"""A hand on real sockets, and a backup that is made in the middle of it."""

import json

import httpx

from cashier.models import stakes_at
from tests.support.clients import TableSocket
from tests.support.holdem import holdem
from tests.support.hosting import make_projector

TOKEN = "a-token-for-the-metrics-of-this-test"


def test_cards_reach_only_their_owner_and_a_backup_holds_the_hand(casino, tmp_path):
    casino.env["CASINO_METRICS_TOKEN"] = TOKEN
    casino.import_floor(holdem(turn_seconds=600))
    casino.start()
    ana, ben, cai = (casino.guest(name, "100") for name in ("Ana", "Ben", "Cai"))
    hers, other_tab, his, watcher = (each.at_table("poker") for each in (ana, ana, ben, cai))
    screen = TableSocket(casino.visitor().open_socket(f"/ws{make_projector(casino, 'Poker')[1]}"))
    for socket in (hers, his):
        socket.do("insert", amount="50")
    for socket in (hers, his):
        socket.ask("seed", round=socket.next("opened")["round"], seed="word")  # which may be late
    holes = {socket: socket.next("hole") for socket in (hers, his)}
    assert other_tab.next("hole") == holes[hers]
    his.do("act", turn=1, action="raise", amount="3")
    casino.run("backup", str(backup := tmp_path / "backup.zip"))
    assert hers.sync()["you"]["cards"] == holes[hers]["cards"]
    hers.do("act", turn=2, action="fold")

    bearer = {"Authorization": f"Bearer {TOKEN}"}
    measured = httpx.get(f"{casino.url}/metrics", headers=bearer, trust_env=False)
    told = {"metrics": measured.raise_for_status().text, "log": casino.output}
    for socket in (hers, his, watcher, screen):
        socket.next("settled")
        socket.sync()
        told[socket] = json.dumps(socket.heard)
    ((secret, table_id),) = casino.sql(
        "SELECT secret, table_id FROM games_round WHERE id = 'poker-1'"
    )
    for reader, text in told.items():
        assert secret not in text
        for owner, hole in holes.items():
            for hidden in (*map(json.dumps, hole["cards"]), *hole["salts"]):
                assert (hidden in text) == (reader is owner)

    assert casino.stop() == 0
    assert casino.run("restore", str(backup), "--replace").returncode == 0
    running = "SELECT secret FROM games_round WHERE id = 'poker-1' AND finished_at IS NULL"
    assert casino.sql(running) == [(secret,)]
    assert casino.sql(
        "SELECT balance FROM cashier_account WHERE name = %s", stakes_at(table_id)
    ) == [(4_00,)]
    assert casino.run("audit").returncode == 0
