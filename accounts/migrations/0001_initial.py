import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="DoorPolicy",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "capacity",
                    models.PositiveIntegerField(
                        default=500,
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="capacity",
                    ),
                ),
                (
                    "minimum_age",
                    models.PositiveSmallIntegerField(
                        default=18,
                        validators=[
                            django.core.validators.MinValueValidator(18),
                            django.core.validators.MaxValueValidator(120),
                        ],
                        verbose_name="minimum age",
                    ),
                ),
                (
                    "photo_check",
                    models.BooleanField(
                        default=False,
                        help_text="New players wait until staff have compared their document's photo.",
                        verbose_name="photo check",
                    ),
                ),
                (
                    "idle_minutes",
                    models.PositiveSmallIntegerField(
                        default=15,
                        help_text="A player with no open page for this long is checked out.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="idle minutes",
                    ),
                ),
                (
                    "party_door",
                    models.BooleanField(
                        default=False,
                        help_text="Ask newcomers only for a nickname, a password and their date of birth. Age and capacity still hold, and you can still exclude an account, but the list of excluded documents cannot then be checked.",
                        verbose_name="party door",
                    ),
                ),
                (
                    "reminder_minutes",
                    models.PositiveSmallIntegerField(
                        default=60,
                        help_text="Players are stopped between rounds, and shown their time and result.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes between reminders",
                    ),
                ),
            ],
            options={
                "verbose_name": "door settings",
                "verbose_name_plural": "door settings",
            },
        ),
        migrations.CreateModel(
            name="Exclusion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "document",
                    models.CharField(
                        max_length=20, null=True, unique=True, verbose_name="document"
                    ),
                ),
                ("key", models.CharField(db_index=True, editable=False, max_length=20)),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="name")),
                (
                    "likeness",
                    models.CharField(db_index=True, editable=False, max_length=64, null=True),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("cheat", "Cheat"),
                            ("problem_gambler", "Problem gambler"),
                            ("self_excluded", "Self-excluded"),
                            ("other", "Other"),
                        ],
                        max_length=20,
                        verbose_name="reason",
                    ),
                ),
                (
                    "until",
                    models.DateField(
                        blank=True,
                        help_text="The last day. Leave it empty for no end.",
                        null=True,
                        verbose_name="until",
                    ),
                ),
            ],
            options={
                "verbose_name": "exclusion",
                "verbose_name_plural": "exclusions",
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(max_length=150, unique=True, verbose_name="username"),
                ),
                ("username_key", models.TextField(editable=False, unique=True)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "staff account",
                "verbose_name_plural": "staff accounts",
            },
            managers=[
                ("objects", accounts.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nickname", models.CharField(max_length=30, verbose_name="nickname")),
                ("nickname_key", models.TextField(editable=False, unique=True)),
                (
                    "document_type",
                    models.CharField(
                        choices=[("dni", "DNI"), ("nie", "NIE"), ("other", "Passport or other")],
                        max_length=5,
                        verbose_name="document type",
                    ),
                ),
                (
                    "document",
                    models.CharField(
                        max_length=20, null=True, unique=True, verbose_name="document"
                    ),
                ),
                ("exclusion_key", models.CharField(db_index=True, editable=False, max_length=20)),
                ("first_name", models.CharField(max_length=100, verbose_name="first name")),
                ("last_name", models.CharField(max_length=100, verbose_name="surnames")),
                ("name_key", models.TextField(editable=False)),
                ("address", models.CharField(max_length=300, verbose_name="address")),
                (
                    "birth_date",
                    models.DateField(db_index=True, null=True, verbose_name="date of birth"),
                ),
                (
                    "awaits_photo_check",
                    models.BooleanField(default=False, verbose_name="awaits a photo check"),
                ),
                (
                    "awaits_name_check",
                    models.BooleanField(
                        default=False, verbose_name="has an excluded player's name and birth date"
                    ),
                ),
                (
                    "is_muted",
                    models.BooleanField(default=False, editable=False, verbose_name="muted"),
                ),
                (
                    "presence",
                    models.CharField(
                        choices=[
                            ("inside", "Inside"),
                            ("waiting", "In line"),
                            ("away", "Away"),
                            ("outside", "Outside"),
                        ],
                        db_index=True,
                        default="outside",
                        max_length=10,
                        verbose_name="presence",
                    ),
                ),
                ("ticket", models.BigIntegerField(default=0, editable=False)),
                (
                    "last_seen",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="last seen"
                    ),
                ),
                ("visit_started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("left_at", models.DateTimeField(editable=False, null=True)),
                ("remind_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "break_until",
                    models.DateTimeField(blank=True, null=True, verbose_name="on a break until"),
                ),
                (
                    "registered_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="registered"
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="login",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
                "permissions": [("erase_player", "Can erase a player's personal data")],
            },
        ),
        migrations.CreateModel(
            name="DoorEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, verbose_name="time"
                    ),
                ),
                (
                    "event",
                    models.CharField(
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
                (
                    "masked_document",
                    models.CharField(blank=True, max_length=20, verbose_name="document"),
                ),
                (
                    "exclusion_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("cheat", "Cheat"),
                            ("problem_gambler", "Problem gambler"),
                            ("self_excluded", "Self-excluded"),
                            ("other", "Other"),
                        ],
                        max_length=20,
                        verbose_name="excluded as",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="accounts.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "door log entry",
                "verbose_name_plural": "door log",
            },
        ),
        migrations.CreateModel(
            name="StaffAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, verbose_name="time"
                    ),
                ),
                ("action", models.CharField(max_length=100, verbose_name="action")),
                (
                    "subject",
                    models.CharField(
                        blank=True, db_index=True, max_length=120, verbose_name="subject"
                    ),
                ),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                (
                    "before",
                    models.JSONField(
                        default=dict,
                        encoder=django.core.serializers.json.DjangoJSONEncoder,
                        verbose_name="before",
                    ),
                ),
                (
                    "after",
                    models.JSONField(
                        default=dict,
                        encoder=django.core.serializers.json.DjangoJSONEncoder,
                        verbose_name="after",
                    ),
                ),
                (
                    "staff",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="by",
                    ),
                ),
            ],
            options={
                "verbose_name": "staff action",
                "verbose_name_plural": "audit trail",
            },
        ),
    ]
