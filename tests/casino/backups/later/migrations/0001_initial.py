from django.db import migrations, models


def give_portraits(apps, schema_editor):
    using = schema_editor.connection.alias
    for player in apps.get_model("accounts", "Player").objects.using(using):
        image = bytes(range(256)) + player.nickname.encode()
        apps.get_model("later", "Portrait").objects.using(using).create(player=player, image=image)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]
    operations = [
        migrations.CreateModel(
            "Portrait",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("player", models.ForeignKey("accounts.Player", models.PROTECT)),
                ("image", models.BinaryField()),
            ],
        ),
        migrations.RunPython(give_portraits),
    ]
