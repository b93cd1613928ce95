from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts.signals import checked_out, renamed
from cashier.signals import chips_changed
from games.live.runtime import runtime
from games.tables import reload_where_seated, show_out


@receiver(checked_out)
def show_from_the_tables(player_ids: list[int], **_kwargs: Any) -> None:
    show_out(player_ids)
    transaction.on_commit(lambda: runtime.check_on(player_ids))


@receiver(renamed)
def show_the_new_nickname(player_id: int, **_kwargs: Any) -> None:
    reload_where_seated(player_id)


@receiver(chips_changed)
def show_the_new_balance(player_id: int, **_kwargs: Any) -> None:
    runtime.check_on([player_id])
