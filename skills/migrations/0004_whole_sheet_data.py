from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from skills.upgrades.version_2 import upgraded

MODELS = {"stats": "Stat", "rolls": "NamedRoll", "counters": "Counter", "items": "KnownItem"}
# Adding a ruleset once stored these, which its system then hid and no file could carry.
UNREAD: dict[str, dict[str, Any]] = {
    "x-in-6": {"starting_points": 0, "difficulties": []},
    "trained": {"no_sure_things": False, "two_dice_harm": 1, "top_level": 20},
}


def give_lists(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each stored ruleset gains its system's lists, and each shipped class its table."""

    def rows(model: str) -> Any:
        return apps.get_model("skills", model).objects.using(schema_editor.connection.alias)

    def insert(model: str, entries: list[dict[str, Any]], **owner: int) -> None:
        rows(model).bulk_create(rows(model).model(**entry, **owner) for entry in entries)

    for system, defaults in UNREAD.items():
        rows("Ruleset").filter(system=system).update(**defaults)
        rows("Ruleset").filter(key=system).update(shipped_as=system)
    for pk, system in list(rows("Ruleset").values_list("pk", "system")):
        skills, classes = (
            list(rows(model).filter(ruleset=pk).values("pk", "key", "name"))
            for model in ("Skill", "CharacterClass")
        )
        document = upgraded({"system": system, "skills": skills, "classes": classes})
        for name, model in MODELS.items():
            insert(model, document.get(name, []), ruleset_id=pk)
        for row in document["classes"]:
            insert("ClassLevel", row.get("levels", []), character_class_id=row["pk"])


class Migration(migrations.Migration):
    # PostgreSQL cannot alter a table in the transaction that has changed its rows.
    dependencies = [("skills", "0003_whole_sheet")]

    operations = [migrations.RunPython(give_lists, migrations.RunPython.noop)]
