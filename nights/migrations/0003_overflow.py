from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0002_nights"),
    ]

    operations = [
        migrations.AddField(
            model_name="overflow",
            name="spare_since",
            field=models.DateTimeField(null=True),
        ),
    ]
