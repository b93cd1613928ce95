import django.db.models.deletion
from django.db import migrations, models

import cashier.fields


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_nights"),
        ("games", "0004_shares_in_order"),
    ]

    operations = [
        migrations.CreateModel(
            name="NightGuest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("given", cashier.fields.Hundredths(default=0)),
                ("staked", cashier.fields.Hundredths(default=0)),
                ("net", cashier.fields.Hundredths(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="NightFloor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("open", "Open"),
                            ("last-orders", "Last orders"),
                            ("over", "Over"),
                        ],
                        default="planned",
                        editable=False,
                        max_length=12,
                        verbose_name="stage",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        models.Value(1),
                        condition=models.Q(("stage__in", ["open", "last-orders"])),
                        name="one_night_at_a_time",
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="share",
            name="night",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.nightfloor",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="night",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tables",
                to="games.nightfloor",
            ),
        ),
        migrations.AddIndex(
            model_name="share",
            index=models.Index(
                condition=models.Q(("night__isnull", False)),
                fields=["night", "id"],
                name="shares_of_a_night",
            ),
        ),
        migrations.AddField(
            model_name="nightguest",
            name="night",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="guests",
                to="games.nightfloor",
            ),
        ),
        migrations.AddField(
            model_name="nightguest",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
            ),
        ),
        migrations.AddConstraint(
            model_name="nightguest",
            constraint=models.UniqueConstraint(fields=("night", "player"), name="guest_once"),
        ),
    ]
