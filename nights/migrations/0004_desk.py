from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0003_overflow"),
    ]

    operations = [
        migrations.AddField(
            model_name="volunteer",
            name="is_dismissed",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="volunteer",
            name="taken_by",
            field=models.CharField(default="", editable=False, max_length=64),
        ),
    ]
