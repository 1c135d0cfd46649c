from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_removals(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Until now, being removed was the only way to lose a seat and keep the account."""
    database = schema_editor.connection.alias
    seats: Any = apps.get_model("campaigns", "Seat").objects.using(database)
    departures = apps.get_model("campaigns", "Departure").objects.using(database)
    for seat_id, user_id in seats.exclude(left_by=None).values_list("pk", "left_by"):
        departures.create(seat_id=seat_id, user_id=user_id, reason="removed")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_devices")]

    operations = [migrations.RunPython(note_removals, migrations.RunPython.noop)]
