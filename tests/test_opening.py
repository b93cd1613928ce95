from django.db import transaction

from tests.support import opening


def test_a_copied_casino_has_every_row_of_an_opened_one(db, clock, monkeypatch):
    monkeypatch.setattr(opening, "_written", {})
    with transaction.atomic():
        opening.open_or_copy_new_casino()
        opened = opening.contents()
        transaction.set_rollback(True)
    assert opening.contents() != opened

    monkeypatch.delattr(opening, "open_new_casino")
    opening.open_or_copy_new_casino()
    assert opening.contents() == opened
