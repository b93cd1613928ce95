"""What was stored while the hosting models were in `casino` opens whole in `nights`."""

import subprocess
import sys

from tests.support.backups import FIRST_BACKUP

HELD = "content_type_id IN (SELECT id FROM django_content_type WHERE app_label = 'casino')"
AS_RELEASED = [
    """INSERT INTO casino_night (id, announcement, lan_address, last_cleared)
       VALUES (1, 'Cake', '192.0.2.7', 5)""",
    *(
        f"""INSERT INTO casino_projector (token, made_at, table_id)
            SELECT '{token}', '2026-01-01 00:00:00', min(id) FROM games_table"""
        for token in ("kept", "revoked")
    ),
    "DELETE FROM casino_projector WHERE token = 'revoked'",
    "INSERT INTO auth_group (id, name) VALUES (70, 'hosts')",
    f"""INSERT INTO auth_group_permissions (group_id, permission_id)
        SELECT 70, id FROM auth_permission WHERE {HELD}""",
    f"""INSERT INTO accounts_user_user_permissions (user_id, permission_id)
        SELECT (SELECT min(id) FROM accounts_user), id FROM auth_permission WHERE {HELD}""",
    """INSERT INTO django_admin_log
         (action_time, object_repr, action_flag, change_message, content_type_id, user_id)
       SELECT '2026-01-01 00:00:00', model, 2, '', id, (SELECT min(id) FROM accounts_user)
       FROM django_content_type WHERE app_label = 'casino' AND model IN ('night', 'projector')""",
]
PERMISSIONS = {("nights", name) for name in ("host_night", "view_hosting", "view_projector")}


def migrate(casino, *target):
    command = [sys.executable, "-m", "django", "migrate", "--settings=casino.settings", *target]
    subprocess.run(command, env=casino.env, check=True)


def permissions(casino, links, whose="1 = 1"):
    found = casino.sql(f"""
        SELECT app_label, codename FROM {links}
        JOIN auth_permission p ON p.id = permission_id
        JOIN django_content_type t ON t.id = content_type_id WHERE {whose}""")
    return set(found)


def test_an_upgrade_and_a_restore_keep_them(empty, vendor, tmp_path):
    upgraded, restored = empty(vendor), empty("postgresql" if vendor == "sqlite" else "sqlite")
    upgraded.does("restore", FIRST_BACKUP)
    migrate(upgraded, "nights", "zero")
    for statement in AS_RELEASED:
        upgraded.sql(statement)
    before = upgraded.contents()
    upgraded.does("backup", tmp_path / "before.zip")

    assert upgraded.does("audit").startswith("ok")  # which migrates first
    restored.does("restore", tmp_path / "before.zip")

    for casino in (upgraded, restored):
        after = casino.contents()
        assert after["nights_hosting"] == before["casino_night"]
        assert after["nights_projector"] == before["casino_projector"]
        assert not after.keys() & {"casino_night", "casino_projector"}
        for table in ("django_content_type", "auth_permission"):
            assert len(after[table]) == len(before[table])  # none was left behind
        assert permissions(casino, "accounts_user_user_permissions") == PERMISSIONS
        assert permissions(casino, "auth_group_permissions", "group_id = 70") == PERMISSIONS
        manager = "group_id = (SELECT id FROM auth_group WHERE name = 'manager')"
        assert permissions(casino, "auth_group_permissions", manager) > PERMISSIONS
        assert casino.sql("""
            SELECT object_repr, app_label, model FROM django_admin_log
            JOIN django_content_type t ON t.id = content_type_id ORDER BY 1
        """) == [("night", "nights", "hosting"), ("projector", "nights", "projector")]
        # The audit trail knows the revoked link by its number, so that is not given again.
        assert casino.sql("""
            INSERT INTO nights_projector (token, made_at, table_id)
            SELECT 'new', made_at, table_id FROM nights_projector RETURNING id
        """) == [(3,)]


def test_an_emptied_database_with_the_former_tables_takes_a_backup(empty):
    casino = empty("postgresql")
    migrate(casino, "casino", "0005")
    casino.sql("DELETE FROM django_migrations")

    casino.does("restore", FIRST_BACKUP)

    assert casino.tables() & {"casino_night", "nights_hosting"} == {"nights_hosting"}
