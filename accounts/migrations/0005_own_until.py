from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_search_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="exclusion",
            name="own_until",
            field=models.DateField(editable=False, null=True),
        ),
    ]
