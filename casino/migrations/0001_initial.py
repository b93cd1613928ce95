import django.db.models.deletion
from django.db import migrations, models

import casino.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "announcement",
                    models.CharField(blank=True, max_length=140, verbose_name="announcement"),
                ),
                ("announced_at", models.DateTimeField(null=True, verbose_name="announced")),
                ("cleared_at", models.DateTimeField(null=True, verbose_name="standings cleared")),
            ],
            options={
                "verbose_name": "the night",
                "verbose_name_plural": "the night",
                "permissions": [
                    ("host_night", "Can announce, call last orders and run projectors")
                ],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Projector",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=casino.models.new_token, editable=False, max_length=40, unique=True
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True, verbose_name="made")),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.table",
                        verbose_name="table",
                    ),
                ),
            ],
            options={
                "verbose_name": "projector link",
                "verbose_name_plural": "projector links",
                "ordering": ["pk"],
                "default_permissions": ["view"],
            },
        ),
    ]
