import django.db.models.deletion
from django.db import migrations, models

import cashier.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="LastOrders",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("called_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("settings", models.JSONField()),
                ("secret", models.CharField(editable=False, max_length=64)),
                ("commitment", models.CharField(max_length=64)),
                ("opened_at", models.DateTimeField(db_index=True)),
                ("deadline", models.DateTimeField(null=True)),
                ("worst_case", cashier.fields.Hundredths(default=0)),
                ("number", models.BigIntegerField(null=True, verbose_name="number")),
                ("finished_at", models.DateTimeField(null=True, verbose_name="finished")),
                ("reveal_at", models.DateTimeField(null=True)),
                ("day", models.DateField(null=True, verbose_name="business day")),
                ("staked", cashier.fields.Hundredths(default=0)),
                ("returned", cashier.fields.Hundredths(default=0)),
                ("headline", models.JSONField(null=True)),
                ("is_listed", models.BooleanField(default=False)),
                ("record", models.JSONField(null=True)),
                ("void_reason", models.TextField(blank=True)),
                (
                    "player",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to="accounts.player"
                    ),
                ),
            ],
            options={
                "verbose_name": "round",
                "verbose_name_plural": "rounds",
                "permissions": [("void_round", "Can void a round")],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True, verbose_name="slug")),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("game", models.CharField(max_length=30, verbose_name="game")),
                ("settings", models.JSONField(verbose_name="settings")),
                ("is_open", models.BooleanField(default=True, verbose_name="open")),
                ("step", models.BigIntegerField(default=0)),
                ("seq", models.BigIntegerField(default=0)),
                ("events_stored", models.BigIntegerField(default=0)),
                ("rounds_opened", models.BigIntegerField(default=0)),
                ("rounds_finished", models.BigIntegerField(default=0)),
                ("memory", models.JSONField(default=dict)),
                ("stopped_on", models.DateField(null=True)),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="round",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rounds",
                to="games.table",
                verbose_name="table",
            ),
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.BigIntegerField()),
                ("receipt", models.CharField(max_length=90, null=True, unique=True)),
                ("body", models.JSONField()),
                ("facts", models.JSONField(null=True)),
                ("at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to="accounts.player"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moves",
                        to="games.round",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("serial", models.BigIntegerField()),
                ("text", models.TextField()),
                ("at", models.DateTimeField(db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="accounts.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("command_id", models.CharField(max_length=64)),
                ("text", models.TextField(blank=True)),
                ("reaction", models.CharField(blank=True, max_length=20)),
                ("at", models.DateTimeField(db_index=True, verbose_name="when")),
                ("is_hidden", models.BooleanField(default=False, verbose_name="hidden")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="accounts.player",
                        verbose_name="player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="chat",
                        to="games.table",
                        verbose_name="table",
                    ),
                ),
            ],
            options={
                "verbose_name": "line of chat",
                "verbose_name_plural": "chat",
                "permissions": [("mute_player", "Can mute a player")],
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="TableTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("rounds", models.BigIntegerField(default=0)),
                ("staked", cashier.fields.Hundredths(default=0)),
                ("paid", cashier.fields.Hundredths(default=0)),
                ("voided", models.BigIntegerField(default=0)),
                ("refunded", cashier.fields.Hundredths(default=0)),
                ("rated", cashier.fields.Hundredths(default=0)),
                ("expected", models.BigIntegerField(default=0)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reveal_at", models.DateTimeField(db_index=True)),
                ("staked", cashier.fields.Hundredths()),
                ("net", cashier.fields.Hundredths()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="accounts.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="shares",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["player", "reveal_at"], name="shares_of_a_player")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("round", "player"), name="one_share_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(null=True)),
                ("taken_at", models.DateTimeField()),
                ("played_at", models.DateTimeField()),
                ("rounds_missed", models.PositiveSmallIntegerField(default=0)),
                ("ready_for", models.CharField(blank=True, max_length=80)),
                ("attended_until", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="accounts.player"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "player"), name="one_seat_each")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("finished_at", None)),
                fields=["table"],
                name="unfinished_rounds",
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["table", "deadline"], name="rounds_by_deadline"),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("is_listed", True)),
                fields=["table", "number"],
                name="listed_rounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="round_number"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("table", "step"), name="move_step"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("table", "serial"), name="event_serial"),
        ),
        migrations.AddConstraint(
            model_name="chatline",
            constraint=models.UniqueConstraint(fields=("player", "command_id"), name="said_once"),
        ),
        migrations.AddConstraint(
            model_name="tabletally",
            constraint=models.UniqueConstraint(fields=("day", "table"), name="table_on_day"),
        ),
    ]
