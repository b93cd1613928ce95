from casino.models import Projector
from casino.night.addresses import listening
from casino.night.projecting import edition_of
from games.models import Table


def test_behind_a_proxy_a_projector_does_not_reload_on_reaching_another_machine(
    house, settings, monkeypatch
):
    settings.PUBLIC_URL = "https://casino.example.org"
    projector, editions = Projector(table=Table.objects.get(slug="wheel")), set()
    for origin in ("http://192.0.2.1:8000", "http://192.0.2.2:8000"):
        monkeypatch.setattr(listening, "lan_origin", lambda origin=origin: origin)
        editions.add(edition_of(projector))
    assert len(editions) == 1
