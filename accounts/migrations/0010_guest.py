from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_nights")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="has_had_ticket",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
