import datetime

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
            name="BrentPrice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(unique=True, verbose_name="date")),
                (
                    "price",
                    cashier.fields.Hundredths(
                        help_text="Dollars a barrel, such as 80.00.", verbose_name="price"
                    ),
                ),
            ],
            options={
                "verbose_name": "Brent price",
                "verbose_name_plural": "Brent prices",
                "ordering": ["-date"],
            },
        ),
        migrations.CreateModel(
            name="CashierPolicy",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "starting_purse",
                    cashier.fields.Hundredths(default=100000, verbose_name="starting purse"),
                ),
                (
                    "brent_factor",
                    models.PositiveIntegerField(default=250, verbose_name="Brent factor"),
                ),
                ("min_rate", cashier.fields.Hundredths(default=50, verbose_name="lowest rate")),
                ("max_rate", cashier.fields.Hundredths(default=500, verbose_name="highest rate")),
                (
                    "default_rate",
                    cashier.fields.Hundredths(default=200, verbose_name="rate without a price"),
                ),
                (
                    "purchase_limit",
                    cashier.fields.Hundredths(
                        default=0,
                        help_text="For each player. 0 is no limit.",
                        verbose_name="daily limit on purchases",
                    ),
                ),
                (
                    "loss_limit",
                    cashier.fields.Hundredths(
                        default=0,
                        help_text="For each player. 0 is no limit.",
                        verbose_name="daily limit on losses",
                    ),
                ),
                (
                    "day_starts",
                    models.TimeField(
                        default=datetime.time(6, 0), verbose_name="the business day starts"
                    ),
                ),
            ],
            options={
                "verbose_name": "cashier settings",
                "verbose_name_plural": "cashier settings",
            },
        ),
        migrations.CreateModel(
            name="ClosedDay",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False, verbose_name="date")),
                ("commissions", cashier.fields.Hundredths(verbose_name="commissions")),
                ("bets", cashier.fields.Hundredths(verbose_name="earnings from bets")),
                ("closed_at", models.DateTimeField(verbose_name="closed")),
                ("is_imported", models.BooleanField(default=False, verbose_name="imported")),
            ],
            options={
                "verbose_name": "closed day",
                "verbose_name_plural": "closed days",
                "permissions": [("close_day", "Can close the day early")],
            },
        ),
        migrations.CreateModel(
            name="DayRate",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("rate", cashier.fields.Hundredths()),
                ("price", models.BigIntegerField(null=True)),
                ("price_date", models.DateField(null=True)),
                ("is_overridden", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Purse",
            fields=[],
            options={
                "verbose_name": "purse",
                "verbose_name_plural": "purses",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("accounts.player",),
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("balance", cashier.fields.Hundredths(default=0)),
                ("version", models.BigIntegerField(default=0)),
                ("play_day", models.DateField(null=True)),
                ("staked", cashier.fields.Hundredths(default=0)),
                ("paid", cashier.fields.Hundredths(default=0)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("balance__gte", 0), ("name", "owner"), _connector="OR"),
                        name="only_the_owner_goes_below_zero",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="BrentFetch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("source", models.CharField(max_length=64)),
                ("failure", models.TextField(blank=True)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("day", "source"), name="one_fetch_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="DaySheet",
            fields=[
                (
                    "day",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="sheet",
                        serialize=False,
                        to="cashier.closedday",
                    ),
                ),
                ("began_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
                ("visitors", models.PositiveIntegerField()),
                ("purses", cashier.fields.Hundredths()),
                ("chips", cashier.fields.Hundredths()),
                ("credits", cashier.fields.Hundredths()),
                ("at_stake", cashier.fields.Hundredths()),
                ("capital", cashier.fields.Hundredths()),
                ("takings", cashier.fields.Hundredths()),
                ("owner", cashier.fields.Hundredths()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="HourTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("starts_at", models.DateTimeField()),
                ("clock_hour", models.PositiveSmallIntegerField()),
                ("commissions", cashier.fields.Hundredths()),
                ("bets", cashier.fields.Hundredths()),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("day", "starts_at"), name="hour_of_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Limit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("purchases", "Purchases"), ("losses", "Losses")], max_length=10
                    ),
                ),
                ("amount", models.BigIntegerField(null=True)),
                ("loosens_to", models.BigIntegerField(null=True)),
                ("loosens_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("player", "kind"), name="one_limit_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=200, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("capital", "The bank's starting capital"),
                            ("starting_purse", "Starting purse"),
                            ("takings", "A machine's starting takings"),
                            ("adjustment", "Put in or taken out by staff"),
                            ("correction", "Correction"),
                            ("purchase", "Chips bought"),
                            ("commission", "Commission"),
                            ("cash_out", "Cashed out"),
                            ("insert", "Put into a machine"),
                            ("collect", "Collected from a machine"),
                            ("stake", "Stake"),
                            ("refund", "Stake returned"),
                            ("payout", "Paid"),
                            ("house_win", "Won by the house"),
                            ("house_loss", "Lost by the house"),
                        ],
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                ("amount", cashier.fields.Hundredths()),
                ("source_balance", cashier.fields.Hundredths()),
                ("target_balance", cashier.fields.Hundredths()),
                ("at", models.DateTimeField(verbose_name="time")),
                ("day", models.DateField(verbose_name="business day")),
                (
                    "round",
                    models.CharField(
                        blank=True, db_index=True, max_length=80, verbose_name="round"
                    ),
                ),
                ("rate", models.PositiveSmallIntegerField(null=True)),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="cashier.account",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="cashier.account",
                    ),
                ),
            ],
            options={
                "verbose_name": "transfer",
                "verbose_name_plural": "ledger",
                "permissions": [
                    ("adjust_purses", "Can add to and take from purses"),
                    ("adjust_house", "Can move the bank's capital and machines' takings"),
                    ("post_correction", "Can post a correction"),
                    ("override_rate", "Can override the day's rate"),
                ],
                "indexes": [
                    models.Index(fields=["day", "kind", "amount"], name="transfers_by_day"),
                    models.Index(fields=["source", "id"], name="transfers_by_source"),
                    models.Index(fields=["target", "id"], name="transfers_by_target"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("amount__gt", 0)), name="transfer_is_positive"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("source", models.F("target")), _negated=True),
                        name="transfer_goes_elsewhere",
                    ),
                ],
            },
        ),
    ]
