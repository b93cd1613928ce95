from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cashier", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="account",
            name="only_the_owner_goes_below_zero",
        ),
        migrations.AlterField(
            model_name="transfer",
            name="kind",
            field=models.CharField(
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
                    ("night_bank", "A night's bank"),
                    ("starting_chips", "Starting chips"),
                    ("top_up", "Top-up"),
                    ("top_up_undone", "Top-up undone"),
                ],
                max_length=20,
                verbose_name="kind",
            ),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("balance__gte", 0), ("name__endswith", "owner"), _connector="OR"
                ),
                name="only_an_owner_goes_below_zero",
            ),
        ),
    ]
