from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from characters.migrations._first_release import HEALTH_COLUMNS, with_pools


def move_health_to_pools(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    characters: Any = apps.get_model("characters", "Character").objects.using(database)
    items: Any = apps.get_model("characters", "Item").objects.using(database)
    health = items.filter(is_health=True).order_by("position")
    for old in characters.values(
        "id", *HEALTH_COLUMNS, system=models.F("campaign__ruleset__system")
    ):
        counters = list(health.filter(character=old["id"]).values())
        new = with_pools(old | {"items": counters})
        pools = {pool["key"]: [pool["value"], pool["maximum"]] for pool in new.get("pools", ())}
        characters.filter(pk=old["id"]).update(pools=pools)
        kept = {item["id"]: item for item in new["items"]}
        for counter in counters:
            if counter["id"] not in kept:
                items.filter(pk=counter["id"]).delete()
            elif not kept[counter["id"]]["is_health"]:
                items.filter(pk=counter["id"]).update(is_health=False)


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
        ("skills", "0002_pools"),
    ]

    operations = [
        migrations.AddField("character", "pools", models.JSONField(default=dict)),
        migrations.RunPython(move_health_to_pools, migrations.RunPython.noop),
        migrations.RemoveConstraint("character", "grit_within_max"),
        migrations.RemoveConstraint("character", "flesh_within_max"),
        *(migrations.RemoveField("character", name) for name in HEALTH_COLUMNS),
    ]
