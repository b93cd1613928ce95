import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import cashier.fields
import nights.codes
import nights.models.hosting


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_nights"),
        ("nights", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "nightfloor_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="games.nightfloor",
                    ),
                ),
                ("slug", models.SlugField(max_length=40, unique=True, verbose_name="slug")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("season", models.SlugField(blank=True, verbose_name="season")),
                (
                    "door",
                    models.CharField(
                        choices=[
                            ("tickets", "Whoever holds a ticket"),
                            ("open", "Also anyone with the poster's code"),
                        ],
                        default="tickets",
                        max_length=10,
                        verbose_name="door",
                    ),
                ),
                (
                    "starting_chips",
                    cashier.fields.Hundredths(default=50000, verbose_name="starting chips"),
                ),
                (
                    "rank_by",
                    models.CharField(
                        choices=[
                            ("net", "Chips held, less all that were given"),
                            ("chips", "Chips held"),
                        ],
                        default="net",
                        max_length=10,
                        verbose_name="rank by",
                    ),
                ),
                ("opens_at", models.DateTimeField(blank=True, null=True, verbose_name="opens")),
                (
                    "minutes",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="minutes"),
                ),
                ("ends_at", models.DateTimeField(blank=True, null=True, verbose_name="ends")),
                ("prizes", models.JSONField(blank=True, default=list, verbose_name="prizes")),
                (
                    "raffle_prizes",
                    models.JSONField(blank=True, default=list, verbose_name="raffle prizes"),
                ),
                (
                    "chips_per_ticket",
                    cashier.fields.OptionalHundredths(
                        blank=True, null=True, verbose_name="chips for a raffle ticket"
                    ),
                ),
                ("top_ups", models.JSONField(blank=True, default=list, verbose_name="top-ups")),
                (
                    "currency",
                    models.CharField(
                        blank=True, default="€", max_length=8, verbose_name="currency"
                    ),
                ),
                (
                    "accent",
                    models.CharField(default="#c9a24b", max_length=7, verbose_name="colour"),
                ),
                (
                    "wifi_name",
                    models.CharField(blank=True, max_length=32, verbose_name="Wi-Fi name"),
                ),
                (
                    "wifi_password",
                    models.CharField(blank=True, max_length=64, verbose_name="Wi-Fi password"),
                ),
                (
                    "is_rehearsal",
                    models.BooleanField(default=False, editable=False, verbose_name="rehearsal"),
                ),
                (
                    "door_code",
                    models.CharField(
                        default=nights.codes.new_code, editable=False, max_length=12, unique=True
                    ),
                ),
                ("printed_for", models.JSONField(default=list, editable=False)),
                (
                    "opened_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="opened"),
                ),
                ("day", models.DateField(editable=False, null=True, verbose_name="business day")),
                ("ended_at", models.DateTimeField(editable=False, null=True, verbose_name="ended")),
            ],
            options={
                "verbose_name": "night",
                "verbose_name_plural": "nights",
                "ordering": ["-pk"],
                "permissions": [("work_desk", "Can work at a night's desk")],
                "default_permissions": ["view", "add", "change"],
            },
            bases=("games.nightfloor",),
        ),
        migrations.CreateModel(
            name="NightProjector",
            fields=[
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="projector",
                        serialize=False,
                        to="nights.night",
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=nights.models.hosting.new_token, max_length=40, unique=True
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Raffle",
            fields=[
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to="nights.night",
                    ),
                ),
                ("secret", models.CharField(editable=False, max_length=64)),
                ("commitment", models.CharField(max_length=64)),
                ("seed", models.CharField(blank=True, max_length=64)),
                ("winners", models.JSONField(null=True)),
                ("revealed", models.PositiveIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Overflow",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.table",
                    ),
                ),
                ("spare_since", models.DateTimeField(null=True)),
                (
                    "original",
                    models.ForeignKey(
                        null=True,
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
            name="Ticket",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=nights.codes.new_code, editable=False, max_length=12, unique=True
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("list", "Guest list"),
                            ("desk", "Made by staff"),
                            ("poster", "Poster"),
                        ],
                        default="list",
                        max_length=10,
                        verbose_name="source",
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="name")),
                ("name_search", models.TextField(default="", editable=False)),
                (
                    "chips",
                    cashier.fields.OptionalHundredths(blank=True, null=True, verbose_name="chips"),
                ),
                (
                    "birth_date",
                    models.DateField(blank=True, null=True, verbose_name="date of birth"),
                ),
                ("document", models.CharField(blank=True, max_length=20, verbose_name="document")),
                ("person", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                (
                    "hold",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("age", "Under age, by the date given"),
                            ("name", "Has an excluded player's name and birth date"),
                            (
                                "phone",
                                "Opened on the phone of someone who is excluded or on a break",
                            ),
                        ],
                        max_length=10,
                        verbose_name="waits for staff",
                    ),
                ),
                ("is_date_seen", models.BooleanField(default=False)),
                ("is_vouched_for", models.BooleanField(default=False)),
                ("chips_taken", cashier.fields.OptionalHundredths(null=True)),
                ("arrived_at", models.DateTimeField(null=True, verbose_name="arrived")),
                ("final_nickname", models.CharField(blank=True, max_length=30)),
                (
                    "guest",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ticket",
                        to="games.nightguest",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tickets",
                        to="nights.night",
                        verbose_name="night",
                    ),
                ),
            ],
            options={
                "verbose_name": "ticket",
                "verbose_name_plural": "tickets",
                "ordering": ["pk"],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="ReplacedCode",
            fields=[
                ("code", models.CharField(max_length=12, primary_key=True, serialize=False)),
                (
                    "ticket",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replaced_codes",
                        to="nights.ticket",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="TopUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100, unique=True)),
                ("label", models.CharField(max_length=40)),
                ("chips", cashier.fields.Hundredths(verbose_name="chips")),
                ("donation", cashier.fields.Hundredths(default=0, verbose_name="donation")),
                ("given_at", models.DateTimeField()),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "given_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "ticket",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="top_ups",
                        to="nights.ticket",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Volunteer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "token",
                    models.CharField(
                        default=nights.models.hosting.new_token,
                        editable=False,
                        max_length=40,
                        unique=True,
                    ),
                ),
                ("invited_at", models.DateTimeField()),
                ("taken_by", models.CharField(default="", editable=False, max_length=64)),
                ("is_dismissed", models.BooleanField(default=False, editable=False)),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="volunteers",
                        to="nights.night",
                    ),
                ),
                (
                    "ticket",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="nights.ticket",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
    ]
