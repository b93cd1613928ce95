from typing import Any

from django.db import migrations, models

from accounts.keys import Key, fill_keys
from accounts.names import search_key


def fill(apps: Any, schema_editor: Any) -> None:
    keys = {
        "User": {"username_search": Key(search_key, "username")},
        "Player": {
            "nickname_search": Key(search_key, "nickname"),
            "name_search": Key(search_key, "first_name", "last_name"),
        },
        "Exclusion": {"name_search": Key(search_key, "name")},
    }
    for model, columns in keys.items():
        fill_keys(apps.get_model("accounts", model), columns, schema_editor.connection)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_commands_per_second")]

    operations = [
        migrations.AddField(
            "user", "username_search", models.TextField(default="", editable=False)
        ),
        migrations.AddField(
            "player", "nickname_search", models.TextField(default="", editable=False)
        ),
        migrations.AddField("player", "name_search", models.TextField(default="", editable=False)),
        migrations.AddField(
            "exclusion", "name_search", models.TextField(default="", editable=False)
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
