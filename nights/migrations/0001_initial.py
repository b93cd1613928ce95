"""Take the two hosting models over from `casino`.

Tables, content types and permissions are renamed in place, so whatever points at them still does.
Both apps change in this one migration: between two, a backup would miss a table or copy it twice.
"""

from typing import Any

from django.db import migrations
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState

Label = tuple[str, str]  # an app's, and a model's in lower case


class TakeFromCasino(Operation):
    def __init__(self, old_name: str, new_name: str) -> None:
        self.old_name, self.new_name = old_name, new_name
        self.old: Label = ("casino", old_name.lower())
        self.new: Label = ("nights", new_name.lower())

    def describe(self) -> str:
        return f"Move casino.{self.old_name} to nights.{self.new_name}"

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        model = state.models[self.old].clone()
        model.app_label, model.name = app_label, self.new_name
        state.remove_model(*self.old)
        state.add_model(model)

    def database_forwards(
        self, app_label: str, schema_editor: Any, from_state: ProjectState, to_state: ProjectState
    ) -> None:
        _rename(schema_editor, from_state, self.old, self.new)

    def database_backwards(
        self, app_label: str, schema_editor: Any, from_state: ProjectState, to_state: ProjectState
    ) -> None:
        _rename(schema_editor, from_state, self.new, self.old)


def _rename(schema_editor: Any, state: ProjectState, old: Label, new: Label) -> None:
    schema_editor.alter_db_table(state.apps.get_model(*old), "_".join(old), "_".join(new))
    if schema_editor.collect_sql:  # `sqlmigrate` must change nothing
        return
    database = schema_editor.connection.alias
    types = state.apps.get_model("contenttypes", "ContentType")._base_manager.using(database)
    permissions = state.apps.get_model("auth", "Permission")._base_manager.using(database)
    its_type = types.filter(app_label=old[0], model=old[1])
    to_view = permissions.filter(content_type__in=its_type, codename=f"view_{old[1]}")
    to_view.update(codename=f"view_{new[1]}")
    its_type.update(app_label=new[0], model=new[1])


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("casino", "0005_night_last_cleared"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        TakeFromCasino("Night", "Hosting"),
        TakeFromCasino("Projector", "Projector"),
    ]
