import pytest


@pytest.fixture
def own_files(django_db_blocker, settings, monkeypatch, tmp_path):
    """A data folder that this process takes for a real casino's."""
    (folder := tmp_path / "data").mkdir()
    monkeypatch.setenv("CASINO_DATA_DIR", str(folder))
    settings.IS_THROWAWAY = False
    with django_db_blocker.unblock():
        yield folder
