"""Apart from 0006, since PostgreSQL cannot always index a table whose rows have just changed."""

from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

from accounts.documents import apart_key, exclusion_key, passes_for_spanish
from accounts.keys import Key, fill_keys
from accounts.lookalikes import look_key
from accounts.names import nickname_key


def key_names(apps: Any, schema_editor: Any) -> None:
    """An account whose new key would be another's keeps its old one, and logs in by that."""
    database = schema_editor.connection
    columns = [
        (apps.get_model("accounts", "User"), "username", "id"),
        (apps.get_model("accounts", "Player"), "nickname", "user_id"),
    ]
    names: list[Any] = []
    for model, column, account in columns:
        fill_keys(model, {f"{column}_look": Key(look_key, column)}, database)
        rows = model.objects.using(database.alias).order_by(account)
        stored = rows.values_list(account, column, f"{column}_key")
        names += [(rows, f"{column}_key", *each) for each in stored]

    holders = {old: account for _rows, _column, account, _name, old in names}
    for rows, column, account, name, old in names:
        new = nickname_key(name)
        if new != old and holders.setdefault(new, account) == account:
            rows.filter(**{column: old}).update(**{column: new})


def key_documents(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection
    players, entries = (
        apps.get_model("accounts", name).objects.using(database.alias).exclude(document=None)
        for name in ("Player", "Exclusion")
    )
    in_force = entries.filter(Q(until=None) | Q(until__gte=timezone.localdate()))
    barred = players.filter(exclusion_key__in=in_force.values("key"))
    barred_before = set(barred.values_list("pk", flat=True))
    _key_again(database, "accounts_player", "exclusion_key")
    _key_again(database, "accounts_exclusion", "key")

    # The wider match must shut out nobody who could come in, unless the entry names them.
    for player in [each for each in barred if each.pk not in barred_before]:
        barring = list(in_force.filter(key=player.exclusion_key))
        name = sorted(player.name_search.split())
        if any(sorted(entry.name_search.split()) == name for entry in barring):
            continue
        if passes_for_spanish(player.document):
            apart = {"is_set_apart": True, "exclusion_key": apart_key(player.document)}
            players.filter(pk=player.pk).update(**apart)
        else:
            for entry in barring:
                entries.filter(pk=entry.pk).update(key=apart_key(entry.document))


def _key_again(database: Any, table: str, column: str) -> None:
    with database.cursor() as cursor:
        cursor.execute(f"SELECT id, document, {column} FROM {table} WHERE document IS NOT NULL")
        keys = ((pk, old, exclusion_key(document)) for pk, document, old in cursor.fetchall())
        changed = [(new, pk) for pk, old, new in keys if new != old]
        cursor.executemany(f"UPDATE {table} SET {column} = %s WHERE id = %s", changed)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_lookalikes")]

    operations = [
        migrations.RunPython(key_names, migrations.RunPython.noop),
        migrations.RunPython(key_documents, migrations.RunPython.noop),
    ]
