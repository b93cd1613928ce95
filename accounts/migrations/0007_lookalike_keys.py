"""Apart from 0006, since PostgreSQL cannot always index a table whose rows have just changed."""

from typing import Any

from django.db import migrations

from accounts.documents import exclusion_key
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
    for table, column in [("accounts_player", "exclusion_key"), ("accounts_exclusion", "key")]:
        with schema_editor.connection.cursor() as cursor:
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
