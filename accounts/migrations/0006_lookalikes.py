import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_own_until"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="is_set_apart",
            field=models.BooleanField(
                default=False, editable=False, verbose_name="passport set apart"
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="nickname_look",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="username_look",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AlterField(
            model_name="doorentry",
            name="event",
            field=models.CharField(
                choices=[
                    ("registered", "Registered"),
                    ("entered", "Entered"),
                    ("queued", "Joined the line"),
                    ("left", "Left"),
                    ("logged_out", "Logged out"),
                    ("idle", "Checked out: no open page"),
                    ("shown_out", "Checked out: excluded"),
                    ("checked_out", "Checked out by staff"),
                    ("cleared", "Identity confirmed by staff"),
                    ("set_apart", "Passport set apart by staff"),
                    ("excluded", "Refused: excluded"),
                    ("duplicate", "Refused: document already registered"),
                    ("under_age", "Refused: under age"),
                    ("on_a_break", "Refused: on a break"),
                    ("no_document", "Refused: no document on file"),
                    ("photo_check", "Held for a photo check"),
                    ("name_check", "Held: an excluded player's name and birth date"),
                ],
                max_length=20,
                verbose_name="event",
            ),
        ),
        migrations.CreateModel(
            name="SeenPassport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("until", models.DateTimeField()),
                (
                    "staff",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
