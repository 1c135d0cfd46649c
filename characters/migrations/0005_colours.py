from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

COLOURS = ("teal", "ochre", "violet", "moss", "blue", "rose", "rust", "slate")


def hand_out(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Those in play come first, so that no two of a party share a colour."""
    characters = apps.get_model("characters", "Character").objects.using(
        schema_editor.connection.alias
    )
    played = characters.filter(owner__isnull=False).order_by("retired", "created_at")
    left = defaultdict[int, Iterator[str]](lambda: cycle(COLOURS))
    for pk, campaign in list(played.values_list("pk", "campaign")):
        characters.filter(pk=pk).update(colour=next(left[campaign]))


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_equipment"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="colour",
            field=models.CharField(
                blank=True, choices=[(key, key.title()) for key in COLOURS], max_length=10
            ),
        ),
        migrations.RunPython(hand_out, migrations.RunPython.noop),
    ]
