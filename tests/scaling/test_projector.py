from games.models import Table
from nights.house.projecting import edition_of
from nights.models import Projector
from nights.network import lan
from nights.network.addresses import listening
from tests.support.networks import machine


def test_behind_a_proxy_a_projector_does_not_reload_on_reaching_another_machine(
    house, settings, monkeypatch
):
    settings.PUBLIC_URL = "https://casino.example.org"
    projector, editions = Projector(table=Table.objects.get(slug="wheel")), set()
    monkeypatch.setattr(listening, "lan_port", 8000)
    for described in ("eth0 192.0.2.3/24 cable", "eth0 192.0.2.4/24 cable"):
        monkeypatch.setattr(lan, "interfaces", lambda described=described: machine(described))
        editions.add(edition_of(projector))
    assert len(editions) == 1
