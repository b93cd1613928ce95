from typing import Any

from django.db import migrations, models
from django.db.models import Max


def find_the_last_cleared(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    nights = apps.get_model("casino", "Night").objects.using(database)
    shares = apps.get_model("games", "Share").objects.using(database)
    for night in nights.filter(cleared_at__isnull=False):
        cleared = shares.filter(reveal_at__lte=night.cleared_at)
        nights.filter(pk=night.pk).update(**cleared.aggregate(last_cleared=Max("pk", default=0)))


class Migration(migrations.Migration):
    dependencies = [
        ("casino", "0004_night_lan_address"),
        ("games", "0004_shares_in_order"),
    ]

    operations = [
        migrations.AddField(
            model_name="night",
            name="last_cleared",
            field=models.BigIntegerField(default=0),
        ),
        migrations.RunPython(find_the_last_cleared, migrations.RunPython.noop),
    ]
