"""SQLite reads through a row to reach a column, and a crowded round's record is megabytes long.

So the record becomes the last column. A column that is added later must come before it again.
"""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_luck_totals"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveField(model_name="round", name="record"),
                migrations.AddField(
                    model_name="round",
                    name="record",
                    field=models.JSONField(null=True, db_default=None),
                ),
            ]
        ),
        # To drop the supposed default, SQLite remakes the table. PostgreSQL has nothing to do.
        migrations.AlterField(model_name="round", name="record", field=models.JSONField(null=True)),
    ]
