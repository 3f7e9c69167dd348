"""Have the database itself refuse to change a stored move."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# SQLite loses a table's triggers when a migration rebuilds it. A test would notice.
FORBID = {
    "sqlite": [
        "CREATE TRIGGER moves_are_final BEFORE UPDATE ON games_move"
        " BEGIN SELECT RAISE(ABORT, 'moves are append-only'); END"
    ],
    "postgresql": [
        "CREATE FUNCTION moves_are_final() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
        " RAISE integrity_constraint_violation USING MESSAGE = 'moves are append-only'; END $$",
        "CREATE TRIGGER moves_are_final BEFORE UPDATE ON games_move"
        " FOR EACH ROW EXECUTE FUNCTION moves_are_final()",
    ],
}
ALLOW = {
    "sqlite": "DROP TRIGGER moves_are_final",
    "postgresql": "DROP FUNCTION moves_are_final CASCADE",
}


def forbid_updates(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in FORBID[editor.connection.vendor]:
        editor.execute(statement)


def allow_updates(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute(ALLOW[editor.connection.vendor])


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(forbid_updates, allow_updates)]
