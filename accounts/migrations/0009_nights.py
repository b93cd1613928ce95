from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_visit_counted_from"),
    ]

    operations = [
        migrations.RenameField(
            model_name="player",
            old_name="ticket",
            new_name="last_entry",
        ),
        migrations.AddField(
            model_name="player",
            name="came_by_ticket",
            field=models.BooleanField(default=False, editable=False, verbose_name="came by ticket"),
        ),
        migrations.AddField(
            model_name="player",
            name="has_had_ticket",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="has_ticket",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="holds_nickname",
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="inherited_key",
            field=models.CharField(default="", editable=False, max_length=20),
        ),
        migrations.AlterField(
            model_name="attempts",
            name="kind",
            field=models.CharField(
                choices=[
                    ("login", "Login"),
                    ("registration", "Registration"),
                    ("wrong_code", "Wrong Code"),
                ],
                max_length=12,
            ),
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
                    ("no_ticket", "Refused: their night is over"),
                    ("photo_check", "Held for a photo check"),
                    ("name_check", "Held: an excluded player's name and birth date"),
                ],
                max_length=20,
                verbose_name="event",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="nickname_key",
            field=models.TextField(db_index=True, editable=False),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("holds_nickname", True)),
                fields=("nickname_key",),
                name="one_holder_of_a_nickname",
            ),
        ),
    ]
